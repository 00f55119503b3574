// @ts-check
// Rows for a layer that has marks of several kinds, and what a follower can tell of the framing.

/** @typedef {Record<string, any>} Row */

/** @param {number} x @param {number} y @param {string | { say: string }} text @param {Row} [more] */
export const label = (x, y, text, more) => ({ mark: "labels", x, y, text, ...more });

/** A label inside a dot or a box. @type {typeof label} */
export const inscription = (x, y, text, more) => label(x, y, text, { bare: true, bold: true, ...more });

/** @param {number} x @param {number} y @param {string} colour @param {number} size @param {Row} [more] */
export const dot = (x, y, colour, size, more) => ({ mark: "dots", x, y, colour, size, ...more });

/** @param {number[]} sides Left, right, bottom and top. @param {string} colour @param {number} opacity */
export const box = ([x, x2, y, y2], colour, opacity) => ({ mark: "boxes", x, x2, y, y2, colour, opacity });

/** @param {string} series Its own within the layer. @param {number[]} xs @param {number[]} ys @param {Row} [style] */
export const line = (series, xs, ys, style) =>
  xs.map((x, i) => ({ mark: "lines", series, x, y: ys[i], ...style }));

/** A wire has the colour of the class that its weight's sign favours. @param {number} weight */
export const wireStyle = (weight) => ({
  colour: `c${Number(weight >= 0)}`,
  width: 0.8 + Math.min(5, 0.7 * Math.abs(weight)),
});

/** @param {Row} values @param {string} panel */
export const isAlone = (values, panel) => "shown_panels" in values && values.shown_panels === panel;

/** @param {Row} values @param {string} layer */
export const isHidden = (values, layer) => "hide" in values && values.hide.split(",").includes(layer);
