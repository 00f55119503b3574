// @ts-check
// A student checks a printed sum with the printed numbers, so they need enough digits to give the printed result.

const MOST_DECIMALS = 8;

/**
 * The shortest format for the operands, such as ".3f", at which they give the result to `decimals` places.
 * A sentence uses it as [[name:@value]], where `value` holds the format.
 * @param {number[]} operands
 * @param {(...operands: number[]) => number | number[]} work The sum, as the reader would do it.
 * @param {number} decimals Of the result.
 * @param {number} fewest Of the operands.
 */
export function formatThatAddsUp(operands, work, decimals, fewest = decimals) {
  /** @param {number[]} numbers @param {number} nudge Stands for rounding a half up, or down. */
  const printed = (numbers, nudge) =>
    [work(...numbers)]
      .flat()
      .map((result) => (result + nudge).toFixed(decimals))
      .map(Number)
      .join();
  let places = fewest;
  for (; places < MOST_DECIMALS; places++) {
    const rounded = operands.map((operand) => Number(operand.toFixed(places)));
    if ([-1e-11, 1e-11].every((nudge) => printed(rounded, nudge) === printed(operands, nudge))) break;
  }
  return `.${places}f`;
}
