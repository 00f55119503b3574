// @ts-check
// Puts each label beside its point, where it covers no other label. Lengths are in font sizes.

// Wide enough for the bold digits of a broad font.
const CHARACTER_WIDTH = 0.66;
const LINE_HEIGHT = 1.2;
const MARK_RADIUS = 0.4;
const SIDES = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
];

/** @typedef {{ x: number, y: number, halfWidth: number, halfHeight: number }} Patch */
/** @typedef {{ x: number, y: number, text: string, gap: number }} Label */

/** @param {Patch} a @param {Patch} b */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth && Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

/**
 * Earlier labels choose first, and one with no room is left out. Only the first may cover a point.
 * @param {Label[]} labels `gap` is the room to leave around the label's own point.
 * @param {{ x: number, y: number }[]} points
 * @param {{ frame: { width: number, height: number }, toPixels: (x: number, y: number) => number[] }} panel
 * @param {number} font
 */
export function spread(labels, points, panel, font) {
  /** @param {{ x: number, y: number }} point @param {number} radius @returns {Patch} */
  const around = (point, radius) => {
    const [x, y] = panel.toPixels(point.x, point.y).map((pixels) => pixels / font);
    return { x, y, halfWidth: radius, halfHeight: radius };
  };
  /** @param {Patch} patch */
  const inside = ({ x, y, halfWidth, halfHeight }) =>
    Math.min(x, panel.frame.width / font - x) >= halfWidth &&
    Math.min(y, panel.frame.height / font - y) >= halfHeight;
  const marks = [
    ...points.map((point) => around(point, MARK_RADIUS)),
    ...labels.map((label) => around(label, label.gap - 0.1)),
  ];
  /** @type {Patch[]} */
  const taken = [];
  return labels.flatMap((label, rank) => {
    const own = around(label, label.gap);
    const [halfWidth, halfHeight] = [(CHARACTER_WIDTH * label.text.length) / 2, LINE_HEIGHT / 2];
    const free = SIDES.map(([across, down]) => ({
      x: own.x + across * (label.gap + halfWidth * (down ? 0.6 : 1)),
      y: own.y + down * (label.gap + halfHeight),
      halfWidth,
      halfHeight,
    })).filter((patch) => inside(patch) && !taken.some((other) => overlap(patch, other)));
    const place =
      free.find((patch) => !marks.some((mark) => overlap(patch, mark))) ?? (rank === 0 && free[0]);
    if (!place) return [];
    taken.push(place);
    return [{ ...label, dx: place.x - own.x, dy: place.y - own.y }];
  });
}
