// @ts-check
// The course's page in the package that homework.py writes.
/** @import { Bundle } from "../../stage/web/host.js" */
import { PracticePage } from "../../practice/web/page.js";
import { progress } from "../../practice/web/progress.js";
import { unzipped } from "../../viewer/web/baked.js";
import { element } from "../../web/dom.js";
import { courseCalls } from "./course.js";
import { Gradebook } from "./gradebook.js";

/** @param {Bundle} bundle @param {string[]} packs */
export async function play(bundle, [first, ...packs]) {
  const { name, files } = await unzipped(first);
  /** @type {Record<string, Promise<any>>} */
  const opened = {};
  /** @param {string} file */
  function open(file) {
    opened[file] ??= unzipped(packs[files.indexOf(`${file}.bin`)]);
    return opened[file];
  }
  const { units, language, words } = await open("course");
  const sheets = [
    bundle.sources["site/web/site.css"],
    bundle.sources["web/maths_font.css"],
    bundle.sources["web/formulas.css"],
  ];
  document.head.append(element("style", {}, ...sheets));
  const parent = document.body.appendChild(element("main"));

  const gradebook = new Gradebook(name, units, () => page.draw());
  progress.keepIn(gradebook);
  const query = { ...(gradebook.unit && { unit: gradebook.unit }), lang: language };
  const call = courseCalls(open, ({ unit = "" }) => gradebook.goTo(unit));
  /** @type {PracticePage} */
  const page = new PracticePage({ call, parent, given: { run: name, query, failed: words.failed } }, bundle);
}
