// Sentences with live numbers in them. Only the app's own templates can hold markup; values stay text.
import { element } from "./dom.js";

export const PLACEHOLDER = /\[\[(\w+)(?::([^\]]+))?\]\]/g;
const TOKEN = /(\[\[[^\]]+\]\]|\\frac\{|[_^]\{|\*\*|\}\{|\})/;

/**
 * Formats: .2f, .0%, .3~g (three significant digits), .2p (a probability that is never 0 or 1), or none.
 * A leading ± writes a term: "+ 2" or "− 2". A leading = writes a result: "= 0.73" or "> 0.999".
 */
export function formatted(value, format = "") {
  if (typeof value !== "number") return String(value);
  if (Number.isNaN(value)) return "–";
  if (format.startsWith("±"))
    return `${value < 0 ? "−" : "+"} ${formatted(Math.abs(value), format.slice(1))}`;
  if (format.startsWith("="))
    return formatted(value, format.slice(1)).replace(/^[<>]?/, (sign) => `${sign || "="} `);
  const digits = Number(format.match(/\d+/)?.[0] ?? 6);
  const size = Math.abs(value);
  let text;
  if (format.endsWith("%")) text = percent(value, digits);
  else if (format.endsWith("p")) text = probability(value, digits);
  else if (size >= 1e7) text = value.toExponential(1);
  else if (format.endsWith("f")) text = value.toFixed(digits);
  else if (size && size < 1e-6) text = value.toExponential(1);
  else
    text = Number(value.toPrecision(digits))
      .toString()
      .replace(/(?<=^-?\d+)(?=(\d{3})+(\.|$))/g, ",");
  return text
    .replace(/^-(?=[0.%]*$)/, "")
    .replaceAll("-", "−")
    .replace("e+", "e");
}

/** "100%" means all and "0%" means none, so a share just short of either gets more digits, or a bound. */
function percent(share, digits) {
  const gap = Math.min(share, 1 - share);
  for (const places of [digits, digits + 1]) {
    const text = (100 * share).toFixed(places);
    if (gap < 1e-12 || ![0, 100].includes(Number(text))) return `${text}%`;
  }
  const least = 10 ** -(digits + 1);
  return share < 0.5 ? `<${least.toFixed(digits + 1)}%` : `>${(100 - least).toFixed(digits + 1)}%`;
}

/** One more decimal for a probability that would round to 0 or 1. */
export const probabilityDecimals = (p, digits) => (Number(p.toFixed(digits)) % 1 ? digits : digits + 1);

function probability(p, digits) {
  const places = probabilityDecimals(p, digits);
  const [text, least] = [p.toFixed(places), 10 ** -places];
  if (Number(text) % 1) return text;
  return p < 0.5 ? `<${least.toFixed(places)}` : `>${(1 - least).toFixed(places)}`;
}

export class Words {
  constructor(templates) {
    this.templates = templates;
  }

  /** Text as it is, or one or more {say: key} with the placeholders filled in. */
  plain(what, values = {}) {
    if (Array.isArray(what)) return what.map((part) => this.plain(part, values)).join(" ");
    if (!what?.say) return what;
    return this.template(what).replace(PLACEHOLDER, (_, name, format) => this.value(values, name, format));
  }

  /** The same as nodes, with **bold**, _{sub}, ^{super} and \frac{top}{bottom}. */
  rich(what, values) {
    const open = [element("span")];
    const enter = (node) => open.push(open.at(-1).appendChild(node));
    for (const token of this.template(what).split(TOKEN)) {
      const [placeholder] = token.matchAll(PLACEHOLDER);
      if (placeholder) {
        open.at(-1).append(element("data", {}, this.value(values, placeholder[1], placeholder[2])));
      } else if (token === "_{" || token === "^{") {
        enter(element(token === "_{" ? "sub" : "sup"));
      } else if (token === "\\frac{") {
        enter(element("span", { class: "fraction" }));
        enter(element("span"));
      } else if (token === "}{") {
        open.pop();
        enter(element("span"));
      } else if (token === "}") {
        open.pop();
        if (open.at(-1).className === "fraction") open.pop();
      } else if (token === "**") {
        if (open.at(-1).tagName === "B") open.pop();
        else enter(element("b"));
      } else {
        open.at(-1).append(token);
      }
    }
    return open[0];
  }

  has(key) {
    return key in this.templates;
  }

  template({ say }) {
    if (!this.has(say)) throw new Error(`No words for "${say}"`);
    return this.templates[say];
  }

  value(values, name, format) {
    if (values[name] === undefined) throw new Error(`No value for [[${name}]]`);
    const named = format?.replace(/@(\w+)/, (_, holder) => this.value(values, holder));
    const text = formatted(this.plain(values[name], values), named);
    return typeof values[name] === "number" ? text.replaceAll(",", this.templates.thousands) : text;
  }
}
