// @ts-check
// The line on which a class's estimates pile up and the true value drops in. Old phones run this too, so it is ES5.

/**
 * @typedef {{ low: number, high: number, unit: string, answer?: number }} Scale
 * @typedef {object} Marks
 * @property {number[]} [pile] How many estimates lie at each of so many even places, from low to high.
 * @property {number} [answer]
 * @property {number} width In tenths of a letter's height, like the next.
 * @property {number} height
 */

var MARGIN = 16;

/** @param {number} value @param {string} [unit] */
export function withUnit(value, unit) {
  var digits = String(Number(value.toPrecision(13))).replace("-", "−");
  return unit ? digits + (/^[%°]$/.test(unit) ? "" : "\u00a0") + unit : digits;
}

/** @param {Scale} scale @param {Marks} marks */
export function numberLine(scale, marks) {
  var length = marks.width - 2 * MARGIN;
  var floor = marks.height - 18;
  // A unit of one letter fits beside each number. A longer one stands once, beneath them.
  var isUnitLong = scale.unit.length > 1;
  var height = marks.height + (isUnitLong ? 11 : 0);
  var svg = shape(null, "svg", { class: "number-line", viewBox: "0 0 " + marks.width + " " + height });

  /** @param {number} value */
  function xOf(value) {
    return MARGIN + (length * (value - scale.low)) / (scale.high - scale.low);
  }

  /** It stays inside the picture. @param {Element} parent @param {string} text @param {number} x @param {number} y @param {number} size */
  function label(parent, text, x, y, size) {
    var ems = 0.62 * text.replace(/[\u3000-\uffff]/g, "xx").length;
    var fitting = Math.min(size, marks.width / ems);
    var half = (fitting * ems) / 2;
    var inside = Math.max(half, Math.min(marks.width - half, x));
    var look = { x: inside, y: y, "font-size": fitting, "text-anchor": "middle", fill: "currentColor" };
    shape(parent, "text", look).textContent = text;
  }

  var axis = "M" + MARGIN + " " + floor + "h" + length;
  ticksOf(scale, length).forEach(function (value) {
    axis += "M" + xOf(value) + " " + floor + "v4";
    label(svg, withUnit(value, isUnitLong ? "" : scale.unit), xOf(value), floor + 14, 9);
  });
  shape(svg, "path", { d: axis, stroke: "currentColor", "stroke-linecap": "round" });

  // A column is one dotted stroke. Those of a large class close up into bars.
  var pile = marks.pile || [];
  var pitch = length / (pile.length - 1);
  var rise = Math.min(pitch, (floor - 24 - pitch) / Math.max.apply(null, pile));
  var dots = shape(svg, "g", { class: "pile", stroke: "currentColor", "stroke-linecap": "round" });
  pile.forEach(function (count, i) {
    var d = "M" + (MARGIN + i * pitch) + " " + (floor - 0.6 * pitch) + "v-" + (count - 0.9) * rise;
    if (count) shape(dots, "path", { d: d, "stroke-width": 0.85 * pitch, "stroke-dasharray": "0 " + rise });
  });

  if (marks.answer !== undefined) {
    var truth = shape(svg, "g", { class: "truth", "data-testid": "truth", "font-weight": 700 });
    var arrow = "M" + xOf(marks.answer) + " 20V" + floor + "l-3-6h6l-3 6";
    shape(truth, "path", { d: arrow, stroke: "currentColor", fill: "currentColor", "stroke-width": 1.5 });
    label(truth, withUnit(marks.answer, scale.unit), xOf(marks.answer), 15, 14);
  }
  if (isUnitLong) label(svg, scale.unit, marks.width / 2, floor + 25, 9);
  return svg;
}

/** Both ends, and the round numbers that fit between them. @param {Scale} scale @param {number} length */
function ticksOf(scale, length) {
  var letters = Math.max(withUnit(scale.low).length, withUnit(scale.high).length, 3);
  var least = ((scale.high - scale.low) * (6 * letters + 12)) / length;
  var step = Number("1e" + Math.floor(Math.log(least) / Math.LN10));
  step *= step >= least ? 1 : 2 * step >= least ? 2 : 5 * step >= least ? 5 : 10;
  var ticks = [scale.low, scale.high];
  for (var i = 0; i < 20; i++) {
    var value = (Math.ceil(scale.low / step) + i) * step;
    if (Math.min(value - scale.low, scale.high - value) > 0.9 * least) ticks.push(value);
  }
  return ticks;
}

/** @param {Element | null} parent @param {string} tag @param {Record<string, string | number>} attributes */
function shape(parent, tag, attributes) {
  var node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (var name in attributes) node.setAttribute(name, String(attributes[name]));
  return parent ? parent.appendChild(node) : node;
}
