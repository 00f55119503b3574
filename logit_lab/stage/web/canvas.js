/** For a grid of samples whose outermost lie on the plot's edges: half a pixel hangs over each edge. */
export const nodes = (size) => ({ smooth: true, margins: [-0.5 / (size - 1), -0.5 / (size - 1)] });

/**
 * Fill a canvas from the bottom row up; `shade(i, set)` calls set([r, g, b], opacity).
 * CSS stretches it over the plot, less the margins, which are shares of the plot's width and height.
 */
export function paint(canvas, width, height, shade, { smooth, margins }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const [x, y] = margins.map((share) => 100 * share);
  const place = { left: `${x}%`, top: `${y}%`, width: `${100 - 2 * x}%`, height: `${100 - 2 * y}%` };
  Object.assign(canvas.style, place, { imageRendering: smooth ? "auto" : "pixelated" });
  const image = new ImageData(width, height);
  const { data } = image;
  let at = 0;
  const set = (colour, opacity) => {
    data[at] = colour[0];
    data[at + 1] = colour[1];
    data[at + 2] = colour[2];
    data[at + 3] = 255 * opacity;
  };
  for (let row = 0, i = 0; row < height; row++) {
    for (at = 4 * (height - 1 - row) * width; i < (row + 1) * width; i++, at += 4) shade(i, set);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}
