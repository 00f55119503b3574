// @ts-check
// Fetches the picture's scripts once the phone can vote, and does without them on one that is too old.
/** @import { Picture, Phone } from "./picture.js" */
/** @import { Answer } from "./memory.js" */
/** @import { Screen } from "./screen.js" */
import { byId, setText } from "./nodes.js";

var REFETCH_MS = 3000;

/** @param {string} loader The text of stage/loader.js. @param {Phone} phone */
export function frameOf(loader, phone) {
  /** @type {Picture | undefined} */
  var picture;
  /** @type {{ screen: Screen, line: Answer | null } | undefined} */
  var wanted;
  var isTooOld = false;

  function fetchScripts() {
    try {
      var linkText = new Function(loader + ";return linkText")();
    } catch (_) {
      return giveUp();
    }
    var xhr = new XMLHttpRequest();
    xhr.open("GET", "scripts?release=" + phone.release);
    xhr.onloadend = function () {
      if (xhr.status !== 200) return void setTimeout(fetchScripts, REFETCH_MS);
      try {
        var bundle = linkText(xhr.responseText);
        picture = new (bundle.load("room/web/phone/picture.js").Picture)(bundle, byId("picture"), phone);
      } catch (_) {
        return giveUp();
      }
      draw();
    };
    xhr.send();
  }

  function giveUp() {
    isTooOld = true;
    draw();
  }

  function draw() {
    if (!wanted) return;
    var screen = wanted.screen;
    var absent = isTooOld ? (screen.isDrawn ? "too_old_to_draw" : "too_old") : picture ? "" : "loading";
    byId("picture").hidden = !screen.picture || isTooOld;
    setText("absent", screen.picture && absent ? phone.say(absent) : "");
    if (picture && !isTooOld) picture.show(screen, wanted.line).then(null, giveUp);
  }

  /** @param {Screen} screen @param {Answer | null} line */
  return function (screen, line) {
    var isFirst = !wanted;
    wanted = { screen: screen, line: line };
    if (isFirst && !screen.closed) fetchScripts();
    draw();
  };
}
