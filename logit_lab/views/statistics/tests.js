// @ts-check
// Piles up the drops in deviance of the samples that have been simulated so far.
import { formatThatAddsUp } from "../../stage/web/arithmetic.js";
import { box, dot, label, line } from "../drawing.js";

// A smaller share would not show as bars, and gets a dot for each sample.
const LEAST_SHARE = 0.025;
// A sample with the very same counts has the same drop, but for rounding.
const TIE = 1e-6;

/** @param {Record<string, any>} values */
export function follow({ sample, drops, drop, edges, expected, small_deviance, big_deviance }) {
  const [width, right] = [edges[1], edges.at(-1)];
  /** @type {number[]} */
  const made = drops.slice(0, sample);
  const beyond = made.filter((one) => one >= drop - TIE);
  /** @type {number[]} */
  const shares = expected;
  /** The last bar also has whatever is off the scale. @param {number[]} some */
  const binned = (some) => {
    const counts = shares.map(() => 0);
    for (const one of some) counts[Math.min(Math.floor(one / width), counts.length - 1)]++;
    return counts;
  };
  const [all, red] = [binned(made), binned(beyond)];
  const top = 1.1 * Math.max(4, ...all, sample * shares[0]);
  const x = Math.min(drop, right);
  const onTheLeft = x > right / 2;
  const style = {
    align: onTheLeft ? "right" : "left",
    dx: onTheLeft ? -0.4 : 0.4,
    bold: true,
    colour: "rival",
  };
  const dotted = beyond.length > LEAST_SHARE * sample ? [] : beyond;
  const pile = [
    ...all.flatMap((count, i) => [
      box([edges[i], edges[i + 1], red[i], count], "muted", 0.5),
      box([edges[i], edges[i + 1], 0, red[i]], "rival", 0.8),
    ]),
    ...dotted.map((one, i) => dot(Math.min(one, right), top * (0.02 + 0.025 * (i % 3)), "rival", 0.6)),
  ].filter((mark) => !("y2" in mark) || mark.y2 > mark.y);
  const middles = shares.map((_, i) => edges[i] + width / 2);
  const ours = [
    ...line("ours", drop > right ? [] : [x, x], [0, top], { colour: "rival" }),
    label(x, 0.85 * top, { say: drop > right ? "ours_off_scale" : "ours" }, style),
    ...(dotted.length
      ? [label(right, 0.08 * top, { say: "one_each" }, { align: "right", dy: -1, colour: "rival" })]
      : []),
  ];
  const chi_squared = line(
    "chi",
    middles,
    shares.map((share) => share * sample),
  );
  return {
    beyond: beyond.length,
    format: formatThatAddsUp([small_deviance, big_deviance], (small, big) => small - big, 2),
    panels: { pile: { box: [0, right, 0, top], pile, ours, chi_squared } },
  };
}
