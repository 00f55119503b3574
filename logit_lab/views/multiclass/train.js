// The probe's probabilities, one bar for each class.
import { indexOfLeast, sum } from "../../stage/web/dom.js";
import { probabilities, scores } from "../../stage/web/model.js";
import { formatted } from "../../stage/web/words.js";

export function follow({ exact, probe_x, probe_y, classNames }) {
  const f = probabilities(exact, probe_x, probe_y);
  const z = scores(exact, probe_x, probe_y);
  const best = indexOfLeast(f.map((p) => -p));
  const e = z.map(Math.exp);
  return {
    verdict: classNames[best],
    f: f[best],
    z: z[best],
    terms: Number.isFinite(sum(e)) ? e.map((term) => formatted(term, ".2~g")).join(" + ") : "…",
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
          whole: 100 * y,
        })),
      },
    },
  };
}
