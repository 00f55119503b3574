// Okabe and Ito's colours, which colour-blind viewers can tell apart. The accent marks what can be touched.
const LIGHT = {
  classes: ["#d97400", "#0072b2", "#009e73", "#c2609a", "#8a7a00", "#3aa4dc"],
  ink: "#1f2430",
  muted: "#5c6473",
  faint: "#d9dce3",
  rival: "#c81e4e",
  accent: "#7038d8",
};
const DARK = {
  classes: ["#f5a230", "#4fa8e8", "#2cc79b", "#e592c0", "#dccf45", "#a8dcf7"],
  ink: "#eef0f5",
  muted: "#a4abba",
  faint: "#363c49",
  rival: "#ff7096",
  accent: "#b592ff",
};

/** One mark for each class, as a path around the origin with radius 1. */
export const MARKS = [
  "M0,-1.2L1.15,.85H-1.15Z",
  "M-1,0A1,1 0 1 0 1,0A1,1 0 1 0 -1,0Z",
  "M-.88,-.88H.88V.88H-.88Z",
  "M0,-1.25L1.15,0L0,1.25L-1.15,0Z",
  "M-.4,-1.1H.4V-.4H1.1V.4H.4V1.1H-.4V.4H-1.1V-.4H-.4Z",
  "M0,1.2L1.15,-.85H-1.15Z",
];

export function rgb(colour) {
  if (!colour.startsWith("#"))
    return colour
      .match(/[\d.]+/g)
      .slice(0, 3)
      .map(Number);
  return [1, 3, 5].map((i) => parseInt(colour.slice(i, i + 2), 16));
}

/** The colours that suit the page's background, by name. Class k's is "c<k>". */
export function palette(theme, paper) {
  const { classes, ...named } = theme === "dark" ? DARK : LIGHT;
  return { ...named, paper, ...Object.fromEntries(classes.map((colour, k) => [`c${k}`, colour])) };
}
