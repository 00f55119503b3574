// Scales the two class densities by their priors, and draws the three posteriors that Python worked out.
import { formatThatAddsUp } from "../../stage/web/arithmetic.js";
import { sigmoid } from "../../stage/web/model.js";

export function follow({ x, densities, curves, gliding_prior: prior, ...shown }) {
  const joint = densities.flatMap((density, k) =>
    density.map((height, i) => ({
      x: x[i],
      y: height * (k ? prior : 1 - prior),
      y2: 0,
      series: k,
      colour: `c${k}`,
    })),
  );
  const posteriors = curves.flatMap(({ theta: [b, w], colour, dashed }, series) =>
    x.map((at) => ({ x: at, y: sigmoid(b + w * at), series, colour, dashed, width: dashed ? 4 : 2 })),
  );
  // The generative boundary is where the two scaled densities cross.
  const [b, w] = curves.at(-1).theta;
  const border = (y, y2) => (w ? [{ x: -b / w, x2: -b / w, y, y2, colour: "rival", width: 1.2 }] : []);
  const corrected = (b, old, rest) => b + Math.log(shown.prior / shown.rest / (old / rest));
  return {
    digits: formatThatAddsUp([shown.b, shown.old, shown.old_rest], corrected, 2),
    panels: {
      joint: { bands: joint, lines: joint, rules: border(0, 2 * Math.max(...densities.flat())) },
      posterior: { lines: posteriors, rules: border(-1, 2) },
    },
  };
}
