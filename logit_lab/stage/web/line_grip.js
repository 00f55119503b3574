// @ts-check
// An invisible strip along a straight boundary. Only the strip takes a touch, so the page scrolls elsewhere.
import { element } from "../../web/dom.js";
import { scores } from "./model.js";

/**
 * @typedef {object} Plot
 * @property {{ width: number, height: number }} frame
 * @property {(across: number, down: number) => number[]} fromPixels
 * @property {(event: PointerEvent) => number[]} pixelsOf
 */

export class LineGrip {
  /**
   * @param {Plot} panel
   * @param {(event: PointerEvent, onLine: number[]) => void} grab Gets the nearest pixel of the line.
   */
  constructor(panel, grab) {
    this.panel = panel;
    this.line = { normal: [1, 0], offset: 0 };
    this.strip = element("div", {
      onpointerdown: (/** @type {PointerEvent} */ event) => grab(event, this.nearest(panel.pixelsOf(event))),
    });
    this.node = element("div", { class: "line-grip" }, this.strip);
  }

  /** @param {object} model A binary straight-line model. */
  place(model) {
    const { width, height } = this.panel.frame;
    /** @param {number} across @param {number} down */
    const scoreAt = (across, down) => {
      const [x, y] = this.panel.fromPixels(across, down);
      return scores(model, x, y)[0];
    };
    const corner = scoreAt(0, 0);
    const slopes = [(scoreAt(width, 0) - corner) / width, (scoreAt(0, height) - corner) / height];
    const steepness = Math.hypot(...slopes);
    this.strip.hidden = !steepness;
    if (!steepness) return;
    this.line = { normal: slopes.map((slope) => slope / steepness), offset: corner / steepness };
    const [across, down] = this.nearest([width / 2, height / 2]);
    const angle = Math.atan2(slopes[1], slopes[0]);
    this.strip.style.height = `${Math.hypot(width, height)}px`;
    this.strip.style.transform = `translate(${across}px, ${down}px) translate(-50%, -50%) rotate(${angle}rad)`;
  }

  /** @param {number[]} pixels */
  nearest([across, down]) {
    const { normal, offset } = this.line;
    const distance = normal[0] * across + normal[1] * down + offset;
    return [across - distance * normal[0], down - distance * normal[1]];
  }
}
