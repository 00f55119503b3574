// @ts-check
// The course's page on the site.
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Server } from "../../web/server.js" */
/** @import { Given } from "./fetched.js" */
import { PracticePage } from "../../practice/web/page.js";
import { element } from "../../web/dom.js";
import { courseCalls } from "./course.js";
import { fetcher } from "./fetched.js";

/** @param {Bundle} bundle @param {Given} given */
export function show(bundle, given) {
  document.head.append(
    element("style", {}, bundle.sources["web/maths_font.css"], bundle.sources["web/formulas.css"]),
  );
  const arrival = () => {
    const query = { ...Object.fromEntries(new URLSearchParams(location.search)), lang: given.language };
    return { run: String(Math.random()), query, failed: given.words.offline };
  };
  /** @type {Server} */
  const server = {
    call: courseCalls(fetcher(given), (place) =>
      history.pushState(null, "", `?${new URLSearchParams(place)}`),
    ),
    given: arrival(),
    parent: /** @type {HTMLElement} */ (document.querySelector("#course")),
  };
  const refresh = () => {
    server.given = arrival();
    server.refreshed?.();
  };
  addEventListener("popstate", refresh);
  matchMedia("(prefers-color-scheme: dark)").onchange = refresh;
  new PracticePage(server, bundle);
}
