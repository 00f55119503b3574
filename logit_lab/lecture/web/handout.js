// @ts-check
// Pages to print. A live stage prints badly, so each picture is drawn once and copied.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Deck } from "./position.js" */
import { compose } from "../../export/web/picture_menu.js";
import { element } from "../../stage/web/dom.js";
import { nearestFilm, unzipped } from "../../viewer/web/baked.js";
import { Viewer } from "../../viewer/web/viewer.js";
import { Slide } from "./slide.js";
import { button, saying } from "./widgets.js";

/** @param {Bundle} bundle @param {string[]} packs */
export async function play(bundle, [contents, ...baked]) {
  /** @type {{ deck: Deck }} */
  const { deck } = await unzipped(contents);
  const say = saying(deck.words);
  const viewer = new Viewer(bundle, () => {});
  const easel = element("div", { class: "easel" }, viewer.node);
  const printing = button(say("print"), () => print(), { disabled: "" });
  const sheets = [
    viewer.css,
    bundle.sources["lecture/web/slide.css"],
    bundle.sources["lecture/web/handout.css"],
  ];
  const pages = element("div", { class: "player handout" }, element("h1", {}, deck.title), printing);
  document.body.append(element("style", {}, ...sheets), pages, easel);
  const font = '"Source Sans", sans-serif';
  viewer.style({ theme: "light", paper: "#ffffff", narrow: false, height: "100%", fontSize: "16px", font });

  for (const [index, moment] of deck.moments.entries()) {
    const [step] = moment.steps;
    const figure = element("figure", { class: "picture" });
    if (moment.view) {
      const films = await unzipped(baked[index]);
      await viewer.show({
        rules: deck.rules[moment.view],
        films: async (query) => nearestFilm(films, query),
        base: step.query,
        changes: {},
        visit: index,
        cue: !moment.play ? undefined : step.phase === "reveal" ? "end" : "start",
      });
      figure.append(
        ...(viewer.problem.textContent ? [viewer.problem.textContent] : await snapshot(viewer.stage)),
      );
    }
    const slide = new Slide(figure);
    slide.draw(moment, step, say);
    pages.append(slide.node);
  }
  pages.append(element("small", {}, deck.credits.join(" ")));
  viewer.close();
  easel.remove();
  printing.disabled = false;
}

/** The picture, and the sentence under it. @param {any} stage */
async function snapshot(stage) {
  // Twice, since the first drawing settles the sizes.
  for (let pass = 0; pass < 2; pass++) {
    stage.measured = false;
    await stage.draw();
  }
  const source = encodeURIComponent(new XMLSerializer().serializeToString(compose(stage)));
  const alt = [...stage.root.querySelectorAll("[role=img]")].map((node) => node.ariaLabel).join(" ");
  const caption = [stage.caption.formula, stage.caption.reading].filter((node) => node.offsetHeight);
  return [
    element("img", { src: `data:image/svg+xml,${source}`, alt }),
    element("figcaption", {}, ...caption.map((node) => node.cloneNode(true))),
  ];
}
