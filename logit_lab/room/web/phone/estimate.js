// @ts-check
// A number question: a box and a slider, and then the line with everyone's estimates.
/** @import { Scale } from "../../../web/number_line.js" */
/** @import { Say, Screen } from "./screen.js" */
import { numberLine, withUnit } from "../../../web/number_line.js";
import { byId, emptied, setText } from "./nodes.js";

/** The box is written only when this changes, so that typing is never lost to a redraw. */
var drawn = "";

/** @param {Screen} screen @param {unknown} mine @param {Say} say @param {(estimate: number) => void} cast */
export function drawEstimate(screen, mine, say, cast) {
  var box = /** @type {HTMLInputElement} */ (byId("estimate"));
  var slider = /** @type {HTMLInputElement} */ (byId("slider"));
  var line = emptied("line");
  byId("estimating").hidden = !screen.number || !screen.ballot;
  if (!screen.number) return;
  var scale = screen.number;
  var pile = screen.tally && screen.tally[0];
  var marks = { pile: pile, answer: scale.answer, width: 210, height: pile ? 110 : 45 };
  if (!screen.ballot) line.appendChild(numberLine(scale, marks));
  if (!screen.ballot && typeof mine === "number")
    line.appendChild(document.createTextNode(say("yours") + ": " + withUnit(mine, scale.unit)));

  box.setAttribute("aria-label", say("yours"));
  slider.setAttribute("aria-label", say("yours"));
  // An iPhone's pad of digits has no minus.
  box.setAttribute("inputmode", scale.low < 0 ? "text" : "decimal");
  setText("unit", scale.unit);
  setText("send", say("send"));
  setText("low", withUnit(scale.low));
  setText("high", withUnit(scale.high));
  if (drawn !== screen.ballot + " " + mine) show(mine);
  drawn = screen.ballot + " " + mine;

  /** @param {unknown} value */
  function show(value) {
    var share = typeof value === "number" ? (value - scale.low) / (scale.high - scale.low) : 0.5;
    box.value = typeof value === "number" ? String(value) : "";
    slider.value = String(100 * share);
    slider.className = box.value ? "" : "untouched";
    setText("unread", "");
  }

  function send() {
    // Hiding the box makes it report a change, when another vote may already be open.
    if (byId("estimating").hidden) return false;
    var value = numberIn(box.value, scale);
    if (value === undefined)
      setText("unread", say("between") + " " + withUnit(scale.low) + " … " + withUnit(scale.high));
    else {
      show(value);
      if (value !== mine) cast(value);
    }
    return false;
  }

  function slide() {
    var range = scale.high - scale.low;
    var step = Number("1e" + Math.floor(Math.log(range / 50) / Math.LN10));
    var value = Math.round((scale.low + (range * Number(slider.value)) / 100) / step) * step;
    show(Math.max(scale.low, Math.min(scale.high, Number(value.toPrecision(13)))));
  }

  byId("estimating").onsubmit = box.onchange = send;
  slider.oninput = slide;
  slider.onchange = function () {
    slide();
    send();
  };
}

/** With a comma or a point. 1,500 and 1.500 are thousands if the line reaches so far. @param {string} typed @param {Scale} scale */
function numberIn(typed, scale) {
  var text = typed
    .replace(scale.unit, "")
    .replace(/[！-～]/g, function (wide) {
      return String.fromCharCode(wide.charCodeAt(0) - 0xfee0);
    })
    .replace(/[−–]/, "-")
    .replace("。", ".")
    .replace(/\s/g, "");
  var grouped = /^(-?[1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/.exec(text);
  var readings = [
    grouped ? Number(grouped[1].replace(/[.,]/g, "") + "." + (grouped[3] || "")) : NaN,
    text ? Number(text.replace(",", ".")) : NaN,
  ];
  return readings.filter(function (value) {
    return value >= scale.low && value <= scale.high;
  })[0];
}
