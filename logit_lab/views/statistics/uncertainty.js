// @ts-check
// Shows the refits that have been made so far.

/** @param {Record<string, any>} values */
export function follow({ sample, usable, all_lines, all_intervals, shares, off_scale, corner }) {
  const beyond = { x: corner[0], y: corner[1], align: "right", colour: "muted", text: { say: "off_scale" } };
  return {
    panels: {
      plane: { fan: all_lines.slice(0, sample) },
      histogram: {
        bell: shares.map((/** @type {{ x: number, y: number }} */ { x, y }) => ({ x, y: y * usable })),
        beyond: off_scale ? [beyond] : [],
      },
      intervals: { catches: all_intervals.slice(0, usable) },
    },
  };
}
