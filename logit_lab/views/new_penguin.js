// @ts-check
// The new penguin's probability of being each species.
import { probabilities } from "../stage/web/model.js";

/** @param {{ exact: object, probe_x: number, probe_y: number, classNames: string[] }} values */
export function follow({ exact, probe_x, probe_y, classNames }) {
  /** @type {number[]} */
  const f = probabilities(exact, probe_x, probe_y);
  const best = f.indexOf(Math.max(...f));
  const label = { x: probe_x, y: probe_y, dy: -1.6, text: { say: "drag_me" }, colour: "accent", bold: true };
  return {
    verdict: classNames[best],
    f: f[best],
    panels: {
      plane: { labels: [label] },
      chances: {
        bars: f.map((y, x) => ({ x, y, name: classNames[x], colour: `c${x}`, text: { say: "bar.percent" } })),
      },
    },
  };
}
