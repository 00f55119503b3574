// @ts-check
// Homework keeps the first answer to each check, in words that a teacher can read in the LMS's report.
/** @import { Check } from "./check.js" */
/** @import { Verdict } from "./judge.js" */
/** @import { PracticePage } from "./page.js" */
import { marked } from "../../web/widgets.js";
import { progress } from "./progress.js";
import { typedNumber } from "./typed.js";

/** @typedef {{ answer: string, verdict: Verdict, why: Node | string }} Given `why` is what a miss is told. */

/** @param {PracticePage} page @param {string} id @param {Check} check @param {Given} [given] None if they asked to see the answer. */
export function keepFirstAnswer(page, id, check, given) {
  const { first, help } = progress.check(id);
  if (!page.state.course.isHomework || first) return;
  const parts = given
    ? [response(page, check, given), help ? page.say("report.hinted") : ""]
    : [page.say("report.looked")];
  const expected = check.value === undefined ? plain(check.ask ?? optionAt(check, 0)) : rounded(check.value);
  const isRight = given?.verdict.outcome === "right";
  progress.setCheck(id, { first: { response: parts.join(" ").trim(), expected, isRight } });
}

/** It begins with a word, and has only the number of what was typed, so no spreadsheet runs it. @param {PracticePage} page @param {Check} check @param {Given} given */
function response({ say }, check, { answer, verdict: { outcome, slip }, why }) {
  if (check.kind === "choice") return say("report.chose", { option: plain(optionAt(check, Number(answer))) });
  if (check.kind === "goal")
    return outcome === "right" ? say("report.reached") : say("report.short", { now: plain(why) });
  const number = rounded(typedNumber(answer) ?? Number.NaN);
  return slip
    ? say("report.slipped", { number, slip: slip.replaceAll("_", " "), why: plain(why) })
    : say("report.answered", { number });
}

/** @param {Check} check @param {number} wanted */
function optionAt({ options = [] }, wanted) {
  return options.find(({ place }) => place === wanted)?.text ?? "";
}

/** @param {number} value */
function rounded(value) {
  return `${Number(value.toPrecision(4))}`;
}

/** @param {Node | string} words HTML, if it is a text. */
function plain(words) {
  if (typeof words !== "string") return words.textContent ?? "";
  const node = marked("div", words);
  for (const power of node.querySelectorAll("msup > :last-child")) power.before("^");
  return node.textContent.replace(/\s+/g, " ").trim();
}
