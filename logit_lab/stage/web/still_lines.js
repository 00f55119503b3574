// @ts-check
// Hundreds of straight lines that stand still, on a canvas of their own. In the chart they would be painted
// again in every frame in which anything else moves.
import { element } from "../../web/dom.js";

/** @typedef {{ x: number, y: number, x2: number, y2: number, colour: string, width: number, opacity: number }} Rule */

export class StillLines {
  /** @type {HTMLCanvasElement} */
  node = element("canvas", { class: "still-lines", width: 0, hidden: "" });
  /** @type {unknown[]} */
  drawn = [];

  /**
   * @param {Rule[] | undefined} rules
   * @param {any} panel Its axes are taken to be linear.
   */
  draw(rules, panel) {
    const { frame, box, stage } = panel;
    const inputs = rules ? [rules, frame, stage.colours, ...box] : [];
    if (inputs.length === this.drawn.length && inputs.every((input, i) => input === this.drawn[i])) return;
    this.drawn = inputs;
    const { node } = this;
    node.hidden = !rules;
    node.width = rules ? frame.width * devicePixelRatio : 0;
    node.height = frame.height * devicePixelRatio;
    node.style.cssText = panel.surface.style.cssText;
    const pen = /** @type {CanvasRenderingContext2D} */ (node.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    for (const { x, y, x2, y2, colour, width, opacity } of rules ?? []) {
      const [from, to] = [panel.toPixels(x, y), panel.toPixels(x2, y2)];
      Object.assign(pen, {
        strokeStyle: stage.colours[colour],
        lineWidth: (width * stage.font) / 14,
        globalAlpha: opacity,
      });
      pen.beginPath();
      pen.moveTo(from[0], from[1]);
      pen.lineTo(to[0], to[1]);
      pen.stroke();
    }
  }
}
