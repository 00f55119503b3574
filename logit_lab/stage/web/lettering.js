// @ts-check
// Only the browser knows how wide a word is, so the charts' expressions ask these functions.

// The same as in charts/axes.py.
const FAMILY = "Source Sans, sans-serif";
// Of the usual size. Text that still does not fit is cut short instead.
const SMALLEST = 0.7;

/** @type {CanvasRenderingContext2D | undefined} */
let ruler;

/**
 * @param {unknown} text
 * @param {number} size
 * @param {boolean} [bold]
 */
export function textWidth(text, size, bold) {
  ruler ??= /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  // The language chooses the fallback font, and a Chinese one has a wider ×.
  ruler.canvas.lang = document.documentElement.lang;
  ruler.font = `${bold ? 600 : 400} ${size}px ${FAMILY}`;
  return ruler.measureText(String(text ?? "")).width;
}

/**
 * The largest font size, up to `size`, at which the text is narrower than `room`.
 * @param {unknown} text
 * @param {number} room
 * @param {number} size
 * @param {boolean} [bold]
 */
export function sizeToFit(text, room, size, bold) {
  let fitted = size;
  // Small letters are snapped to pixels, so each size is measured rather than scaled.
  while (fitted > SMALLEST * size && textWidth(text, fitted, bold) >= room)
    fitted = Math.max(SMALLEST * size, fitted - 0.5);
  return fitted;
}
