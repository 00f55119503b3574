// Python has run every combination of the two dials. This picks one, and the two curves through it.
import { indexOfLeast } from "../../web/dom.js";

const STYLES = { generative: { colour: "rival", dashed: true }, logistic: { colour: "ink" } };

export function follow({ cases, flipped, far }) {
  const now =
    cases[indexOfLeast(cases.map((one) => Math.abs(one.flipped - flipped) + Math.abs(one.far - far)))];
  const against = (varied, held) => {
    const rows = (some) =>
      Object.entries(STYLES).flatMap(([series, style]) =>
        some.map((one) => ({
          x: one[varied],
          y: one[series],
          margin: one[`${series}_margin`],
          series,
          ...style,
        })),
      );
    const lines = rows(cases.filter((one) => one[held] === now[held]));
    return {
      lines,
      dots: rows([now]),
      bands: lines.map((row) => ({ ...row, y: row.y - row.margin, y2: row.y + row.margin })),
    };
  };
  return { ...now, panels: { by_flipped: against("flipped", "far"), by_far: against("far", "flipped") } };
}
