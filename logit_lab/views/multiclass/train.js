// The probe's probabilities, one bar for each class.
import { softmaxFraction } from "../../stage/web/arithmetic.js";
import { indexOfLeast } from "../../web/dom.js";
import { probabilities, scores } from "../../stage/web/model.js";
import { probabilityDecimals } from "../../web/words.js";

// Beyond this the powers are too long to print. Taking the top score from all leaves the fraction as it is.
const LARGEST_SCORE = 16;

const wholePercent = (share) => (share < 0.005 ? "<1" : share >= 0.995 ? ">99" : 100 * share);

export function follow({ exact, probe_x, probe_y, classNames }) {
  const f = probabilities(exact, probe_x, probe_y);
  const z = scores(exact, probe_x, probe_y);
  const best = indexOfLeast(f.map((p) => -p));
  const lowered = Math.abs(z[best]) > LARGEST_SCORE;
  const printable = lowered ? z.map((score) => score - z[best]) : z;
  return {
    verdict: classNames[best],
    f: f[best],
    formula: [{ say: lowered ? "softmax_lowered" : "softmax" }, { say: "mean_loss" }],
    ...softmaxFraction(printable, best, probabilityDecimals(f[best], 2), 2),
    panels: {
      plane: {
        labels: [
          { x: probe_x, y: probe_y, dy: -1.4, text: { say: "handle.probe" }, colour: "accent", bold: true },
        ],
      },
      probe: {
        bars: f.map((y, x) => ({
          x,
          y,
          name: classNames[x],
          colour: `c${x}`,
          text: { say: f.length > 4 ? "bar.whole" : "bar.percent" },
          whole: wholePercent(y),
        })),
      },
    },
  };
}
