// @ts-check
// The student's page: it asks for a code, or follows the room that its address names.
/** @import { Answer } from "./memory.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Reply } from "../wire.js" */

import { digitsOf, follow } from "../wire.js";
import { wakefulness } from "./awake.js";
import { ballotOf } from "./ballot.js";
import { drawEstimate } from "./estimate.js";
import { frameOf } from "./frame.js";
import { memoryOf } from "./memory.js";
import { addText, byId, setText } from "./nodes.js";
import { drawScreen, markAnswer } from "./screen.js";

/**
 * @typedef {object} Given What page.py puts into the page.
 * @property {Record<string, string>} languages
 * @property {Record<string, Record<string, string>>} words By language. Only English has every key.
 * @property {string} release
 * @property {string} loader
 */

var HOLD_SECONDS = 20;

/** @param {Given} given */
export function start(given) {
  var code = location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
  var memory = memoryOf(code);
  var language = languageOf(given, memory.kept.language);
  /** @type {Screen | undefined} */
  var screen;
  var trouble = "";
  var stayAwake = wakefulness();
  var ballot = ballotOf(code, memory, drawAnswer);
  var showPicture = frameOf(given.loader, {
    code: code,
    device: memory.kept.device,
    release: given.release,
    say: say,
    language: function () {
      return language;
    },
    drew: cast,
  });

  /** @param {string} key */
  function say(key) {
    return given.words[language][key] || given.words.en[key];
  }

  /** @param {Answer} answer */
  function cast(answer) {
    if (screen) ballot.cast(screen, answer);
  }

  function drawAnswer() {
    if (!screen) return;
    var receipt = ballot.receipt(screen);
    markAnswer(screen, ballot.answers(screen));
    drawEstimate(screen, ballot.answers(screen)[0], say, cast);
    byId("receipt").className = screen.ballot ? "open " + receipt : receipt;
    setText("receipt", receipt && say(receipt));
  }

  function draw() {
    document.documentElement.lang = language;
    menu.setAttribute("aria-label", say("language"));
    setText("trouble", trouble && say(screen && trouble === "refused.no_room" ? "lost" : trouble));
    byId("join").hidden = Boolean(screen) || (Boolean(code) && trouble.indexOf("refused") < 0);
    byId("room").hidden = !screen;
    byId("trouble").className = screen ? "" : "alone";
    setText("code-label", say("join.label"));
    setText("enter", say("join.button"));
    if (!screen) return;
    byId("onward").hidden = !screen.onward;
    setText("onward", say("onward"));
    drawScreen(screen, say, cast);
    drawAnswer();
    showPicture(screen, screen.isDrawn ? ballot.answers(screen)[0] : null);
  }

  /** @param {Reply} reply */
  function heard(reply) {
    trouble = reply ? (reply.refused ? "refused." + reply.refused : "") : "offline";
    if (!trouble) {
      if (screen && (screen.index !== reply.index || (reply.ballot && !screen.ballot))) scrollTo(0, 0);
      // Only a phone that was following is taken along, so Back leads to the closed room's links.
      if (reply.onward && screen && !screen.closed) goTo(reply.onward);
      screen = reply;
      ballot.see(reply);
      if (reply.closed && following) following.stop();
    }
    stayAwake(Boolean(screen && !screen.closed) && trouble !== "refused.no_room");
    draw();
  }

  /** @param {string} room Its code. */
  function goTo(room) {
    location.href = room + (memory.kept.language ? "?lang=" + language : location.search);
  }

  function fields() {
    return { device: memory.kept.device, lang: language };
  }

  function catchUp() {
    if (following && !document.hidden) following.restart();
  }

  var menu = /** @type {HTMLSelectElement} */ (byId("language"));
  for (var name in given.languages)
    addText(menu, "option", given.languages[name]).setAttribute("value", name);
  menu.value = language;
  menu.onchange = function () {
    language = memory.kept.language = menu.value;
    memory.save();
    draw();
    catchUp();
  };

  var box = /** @type {HTMLInputElement} */ (byId("code"));
  box.value = digitsOf(code);
  byId("join").onsubmit = function () {
    var digits = digitsOf(box.value);
    if (digits) goTo(digits);
    else box.focus();
    return false;
  };

  byId("onward").onclick = function () {
    if (screen && screen.onward) goTo(screen.onward);
  };

  var following = code ? follow(code + "/state", fields, heard, 0, HOLD_SECONDS) : null;
  // A phone that has slept may hold a connection that is long dead.
  document.addEventListener("visibilitychange", catchUp);
  addEventListener("online", catchUp);
  addEventListener("offline", catchUp);
  draw();
}

/** The student's pick, the link's, or else the phone's own. @param {Given} given @param {string} picked */
function languageOf(given, picked) {
  var inLink = /[?&]lang=([\w-]+)/.exec(location.search);
  var wishes = [picked, inLink ? inLink[1] : ""].concat(navigator.languages || navigator.language, "en");
  var names = Object.keys(given.languages);
  for (var i = 0; ; i++) {
    var wish = wishes[i].toLowerCase();
    var akin = names.filter(function (name) {
      return name.toLowerCase().split("-")[0] === wish.split("-")[0];
    });
    for (var j = 0; j < akin.length; j++) if (akin[j].toLowerCase() === wish) return akin[j];
    if (akin.length) return akin[0];
  }
}
