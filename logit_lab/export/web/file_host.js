// @ts-check
// One view in an HTML file, with the films that html.py has baked into it.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Query } from "../../viewer/web/viewer.js" */

import { NARROW_PX, themeBehind } from "../../stage/web/host.js";
import { nearestFilm, unzipped } from "../../viewer/web/baked.js";
import { Viewer } from "../../viewer/web/viewer.js";
import { element } from "../../web/dom.js";

/** @param {Bundle} bundle @param {string[]} packs */
export async function play(bundle, [pack]) {
  const { footer, rules, query, baked } = await unzipped(pack);
  let byKey = false;
  for (const type of ["keydown", "pointerdown"])
    addEventListener(type, () => (byKey = type === "keydown"), { capture: true });

  // An arrow key's step is too short to leave the place where it started.
  /** @param {Query} asked */
  const film = async (asked) => nearestFilm(baked, asked, byKey ? viewer.delivery?.query : undefined);
  /** @param {Query} changes */
  const show = (changes) =>
    viewer.show({ rules, source: { name: "", film }, base: query, changes, visit: 0 });
  /** @type {Viewer} */
  const viewer = figurePage(bundle, footer, show);
  show({});
}

/**
 * Fills the page with its title, a viewer and a footer.
 * @param {Bundle} bundle @param {string} footer @param {(changes: Query) => void} changed
 */
export function figurePage(bundle, footer, changed) {
  const viewer = new Viewer(bundle, changed);
  const main = element("main", {}, viewer.node, viewer.controls());
  document.head.append(element("style", {}, viewer.css, bundle.sources["export/web/figure.css"]));
  document.body.append(element("h1", {}, document.title), main, element("footer", {}, footer));

  const [dark, phone] = ["(prefers-color-scheme: dark)", `(max-width: ${NARROW_PX}px)`].map(matchMedia);
  const size = { height: "100%", fontSize: "1rem", font: getComputedStyle(main).fontFamily };
  const style = () => viewer.style({ ...themeBehind(main), ...size, narrow: phone.matches });
  dark.onchange = phone.onchange = style;
  style();
  return viewer;
}
