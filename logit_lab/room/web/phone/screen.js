// @ts-check
// The words, the choices and the links of what the room is showing.
/** @import { Query, Rules } from "../../../viewer/web/viewer.js" */
/** @import { Scale } from "../../../web/number_line.js" */
/** @import { Answer } from "./memory.js" */
import { add, addMarked, addText, byId, emptied, setText } from "./nodes.js";

/**
 * @typedef {object} Screen What screen.py lets a phone have. A closed room sends only the first six.
 * @property {number} version
 * @property {string} title
 * @property {boolean} closed
 * @property {(Answer | null)[]} mine This phone's answer in each round.
 * @property {{ html: string, url: string }[]} [links]
 * @property {string} [onward] The code of the room to which the class has gone.
 * @property {number} index
 * @property {number} count
 * @property {string} phase
 * @property {string | null} ballot Names the vote that is open.
 * @property {number} round
 * @property {boolean} isDrawn
 * @property {string} question
 * @property {string} text
 * @property {{ html: string, reason?: string }[]} lines
 * @property {{ html: string, reason?: string }[]} choices
 * @property {{ url: string, text: string }} [page] Of the lecturer's slides.
 * @property {{ rules: Rules, query: Query, play: boolean }} [picture]
 * @property {Scale | null} [number] It has its answer only at the reveal.
 * @property {number | null} [answer] This and the next two come with the reveal. An opinion has none.
 * @property {string} [takeaway]
 * @property {number[][]} [tally]
 *
 * @typedef {(key: string) => string} Say
 */

var LETTERS = "ABCDE";
var REFETCH_MS = 3000;

/** @param {Screen} screen @param {Say} say @param {(choice: number) => void} choose */
export function drawScreen(screen, say, choose) {
  document.title = screen.title || "Logit Lab";
  setText("place", screen.closed ? "" : screen.index + 1 + " / " + screen.count);
  if (screen.closed) setText("question", say("ended"));
  else byId("question").innerHTML = screen.question;
  drawPage(screen.page);
  byId("text").innerHTML = screen.text || "";
  byId("takeaway").innerHTML = screen.takeaway || "";
  var phase = instructionIn(screen);
  setText("instruction", phase && say("phase." + phase));

  var lines = emptied("lines");
  (screen.lines || []).forEach(function (line) {
    var item = add(lines, "li", line.reason ? "derived" : "");
    addMarked(item, "div", line.html);
    if (line.reason) addMarked(item, "small", line.reason);
  });
  drawChoices(screen, say, choose);

  var links = emptied("links");
  if (screen.links && screen.links.length) addText(links, "h2", say("links"));
  (screen.links || []).forEach(function (link) {
    var anchor = addMarked(links, "a", link.html);
    anchor.setAttribute("href", appRoot() + link.url);
    anchor.setAttribute("target", "_top");
  });
}

/** @param {Screen["page"]} page */
function drawPage(page) {
  var image = /** @type {HTMLImageElement} */ (byId("page"));
  image.hidden = !page;
  if (!page) return image.removeAttribute("src");
  image.alt = page.text;
  if (image.getAttribute("src") !== page.url) image.src = page.url;
  image.onerror = function () {
    setTimeout(function () {
      if (image.getAttribute("src") === page.url) image.src = page.url;
    }, REFETCH_MS);
  };
}

/** Community Cloud serves the app under /~/+/, but only the address without that wakes one that sleeps. */
function appRoot() {
  return location.origin + location.pathname.replace(/(~\/\+\/)?room\/[^/]*$/, "");
}

/** The key of what the student is to do, if anything. @param {Screen} screen */
function instructionIn(screen) {
  var phase = screen.phase;
  if (screen.closed || phase === "reveal") return "";
  if (screen.number) return phase === "vote" ? "estimate" : phase === "ask" ? phase : "";
  if (!screen.isDrawn) return screen.choices.length ? phase : "";
  if (phase === "compare") return screen.mine[0] ? phase : "no_line";
  return phase === "vote" ? "draw" : "before_drawing";
}

/** While a vote is open the buttons stay, so that a tap is never lost to a redraw. @type {string} */
var drawnChoices = "";

/** @param {Screen} screen @param {Say} say @param {(choice: number) => void} choose */
function drawChoices(screen, say, choose) {
  var wanted = JSON.stringify([screen.choices, screen.ballot, screen.tally, say("right")]);
  if (wanted === drawnChoices) return;
  drawnChoices = wanted;
  var list = emptied("choices");
  (screen.choices || []).forEach(function (choice, i) {
    var verdict = typeof screen.answer === "number" ? (i === screen.answer ? "right" : "wrong") : "";
    var button = /** @type {HTMLButtonElement} */ (add(list, "button", verdict));
    button.setAttribute("data-testid", "choice");
    button.disabled = !screen.ballot;
    button.onclick = function () {
      choose(i);
    };
    addText(button, "b", LETTERS.charAt(i), "letter");
    var body = add(button, "span", "body");
    addText(body, "b", say("yours"), "yours");
    addMarked(body, "span", choice.html);
    if (verdict === "right") addText(body, "b", "✓ " + say("right"), "verdict");
    if (choice.reason) addMarked(body, "small", choice.reason);
    (screen.tally || []).forEach(function (counts, round) {
      var total = counts.reduce(function (sum, count) {
        return sum + count;
      });
      if (!total) return;
      var row = add(body, "span", "votes");
      if (verdict) addText(row, "span", say("round." + round));
      add(add(row, "span", "track"), "i").style.width = (100 * counts[i]) / total + "%";
      addText(row, "b", String(counts[i]));
    });
  });
}

/** A second vote starts blank. At other times the latest answer is marked. @param {Screen} screen @param {(Answer | null)[]} answers */
export function markAnswer(screen, answers) {
  var latest = screen.phase === "reveal" && answers[1] !== null ? 1 : 0;
  var chosen = screen.phase === "ask" ? null : answers[screen.ballot ? screen.round : latest];
  var buttons = byId("choices").children;
  for (var i = 0; i < buttons.length; i++) buttons[i].setAttribute("aria-pressed", String(i === chosen));
}
