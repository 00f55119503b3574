// @ts-check
// Draws each optimiser's route as far as the clock has come.

/** @param {{ routes: Record<string, { time: number }[]>, time: number }} values */
export function follow({ routes, time }) {
  const soFar = Object.entries(routes).map(([name, route]) => [name, route.filter((at) => at.time <= time)]);
  return { panels: { map: Object.fromEntries(soFar) } };
}
