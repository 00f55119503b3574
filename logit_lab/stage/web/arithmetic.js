// @ts-check
// A student checks a printed sum with the printed numbers, so they need enough digits to give the printed result.
import { sum } from "../../web/dom.js";
import { formatted, probabilityDecimals } from "../../web/words.js";

const MOST_DECIMALS = 12;

/** What a reader sees of a number, by the kind of format. @type {Record<string, (x: number, n: number) => string>} */
const ROUNDED = {
  f: (number, places) => number.toFixed(places),
  p: (number, places) => number.toFixed(probabilityDecimals(number, places)),
  "~g": (number, digits) => number.toPrecision(digits),
};

/**
 * The shortest format for the operands, such as ".3f", at which they give the result to `decimals` places.
 * A sentence uses it as [[name:@value]], where `value` holds the format.
 * @param {number[]} operands
 * @param {(...operands: number[]) => number | number[]} work The sum, as the reader would do it.
 * @param {number} decimals Of the result.
 * @param {number} fewest Of the operands.
 * @param {"f" | "p" | "~g"} kind Of format.
 */
export function formatThatAddsUp(operands, work, decimals, fewest = decimals, kind = "f") {
  /** @param {number[]} numbers @param {number} nudge Stands for rounding a half up, or down. */
  const printed = (numbers, nudge) =>
    [work(...numbers)]
      .flat()
      .map((result) => (result + nudge).toFixed(decimals))
      .map(Number)
      .join();
  let places = fewest;
  for (; places < MOST_DECIMALS; places++) {
    const rounded = operands.map((operand) => Number(ROUNDED[kind](operand, places)));
    if ([-1e-11, 1e-11].every((nudge) => printed(rounded, nudge) === printed(operands, nudge))) break;
  }
  return `.${places}${kind}`;
}

/** The decimals or digits that a format asks for. @param {string} format */
export const placesOf = (format) => Number.parseInt(format.slice(1), 10);

/** The format at which probabilities give their sum to two decimals. @param {number[]} probabilities */
export const summandFormat = (probabilities) =>
  formatThatAddsUp(probabilities, (...terms) => sum(terms), 2, 2, "p");

/**
 * The parts of softmax's fraction e^z / (terms) for one class, which give its probability to `decimals` places.
 * @param {number[]} scores
 * @param {number} chosen
 * @param {number} decimals
 * @param {number} fewest The decimals of z.
 */
export function softmaxFraction(scores, chosen, decimals, fewest) {
  const [z, powers] = [scores[chosen], scores.map(Math.exp)];
  const z_format = formatThatAddsUp([z], (score) => Math.exp(score) / sum(powers), decimals, fewest);
  // A reader may work the top out, or take it from among the terms.
  const top = Math.exp(Number(z.toFixed(placesOf(z_format))));
  /** @param {number[]} terms */
  const bothWays = (...terms) => [top / sum(terms), terms[chosen] / sum(terms)];
  const format = formatThatAddsUp(powers, bothWays, decimals, 3, "~g");
  return {
    z,
    z_format,
    terms: powers.map((power) => formatted(power, format).replaceAll(",", "")).join(" + "),
  };
}
