// @ts-check
// Plays the weights and losses that a student's notebook has put into the page.
/** @import { Bundle } from "../../stage/web/host.js" */
import { figurePage } from "../../export/web/file_host.js";
import { unzipped } from "../../viewer/web/baked.js";

/** @typedef {{ data: string, steps: number[], thetas: number[][][], losses: number[] }} Run */

/** @param {Bundle} bundle @param {[string, Run]} packs */
export async function play(bundle, [pack, { data, steps, thetas, losses }]) {
  const { credit, ...delivery } = (await unzipped(pack))[data];
  const { clock, values, panels } = delivery.film;
  const [step, loss, last] = [{ track: steps }, { track: losses }, Math.max(1, ...steps)];
  clock.frames = steps.length;
  Object.assign(values, { step, train_loss: loss, first_loss: losses[0] });
  values.model.weights = { track: thetas, glide: true };
  panels[1].box = [0, last, 0, 1.05 * Math.max(1e-9, ...losses)];
  Object.assign(panels[1].values, {
    xTicks: [0, 1, 10, 100, 1000, 10000].filter((tick) => tick <= last),
    trails: { columns: { x: steps, y: losses, series: 0 } },
    until: step,
    dots: { columns: { x: step, y: loss } },
  });
  const viewer = figurePage(bundle, credit, () => {});
  viewer.show({
    rules: {},
    source: { name: "", film: async () => delivery },
    base: {},
    changes: {},
    visit: 0,
    cue: "play",
  });
}
