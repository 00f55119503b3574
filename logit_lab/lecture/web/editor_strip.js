// @ts-check
// The editor's numbered thumbnails, which can be dragged into another order.
/** @import { Editor } from "./editor.js" */
/** @import { Table } from "./editor_document.js" */

import { copyOf } from "../../export/web/picture_menu.js";
import { Viewer } from "../../viewer/web/viewer.js";
import { element } from "../../web/dom.js";
import { render } from "../../web/render.js";
import { marked } from "../../web/widgets.js";
import { moved } from "./editor_document.js";

const [DRAG_PX, EDGE_PX, SCROLL_PX] = [6, 50, 14];

export class Strip {
  /** @type {Map<string, string>} Each picture's address, which is empty if it cannot be drawn. */
  pictures = new Map();
  isDrawing = false;
  /** The index of the moment before which the dragged one would land. */
  gap = -1;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {HTMLElement} */
    this.node = element("div", {
      class: "strip",
      role: "listbox",
      tabindex: 0,
      "aria-label": editor.say("moments"),
    });
    this.node.onscroll = () => this.drawPictures();
    this.easel = new Viewer(editor.page.bundle, () => {}, editor.viewer.reel);
    this.easel.node.classList.add("thumbnail-easel");
    this.easel.node.inert = true;
    const font = '"Source Sans", sans-serif';
    this.easel.style({
      theme: "light",
      paper: "#ffffff",
      narrow: false,
      height: "100%",
      fontSize: "13px",
      font,
    });
  }

  /** Equal keys mean equal pictures. @param {Table} moment */
  keyOf(moment) {
    const slide = this.editor.draftOf(moment)?.slide;
    return slide?.view ? JSON.stringify([slide.view, moment.table, slide.steps.at(-1)?.query]) : "";
  }

  draw() {
    const { editor } = this;
    const { top, index } = editor.work;
    const thumbnails = top.moment.map((moment, i) => {
      const draft = editor.draftOf(moment);
      const src = moment.page ? editor.pageOf(moment.page)?.url : this.pictures.get(this.keyOf(moment));
      const hasFaults = Boolean(draft?.faults.length);
      return element(
        "div",
        {
          "data-key": moment.id,
          id: `moment-${moment.id}`,
          role: "option",
          "aria-selected": i === index,
          class: `${i === this.gap ? "lands-before" : ""} ${i + 1 === this.gap ? "lands-after" : ""}`,
          onpointerdown: (/** @type {PointerEvent} */ event) => this.press(event, i),
          onclick: () => this.node.focus({ preventScroll: true }),
        },
        element(
          "b",
          {},
          `${i + 1}`,
          hasFaults ? element("i", { role: "img", "aria-label": editor.say("has_fault") }, "!") : "",
        ),
        element(
          "div",
          {},
          src
            ? element("img", {
                src,
                alt: moment.page ? editor.say("page", { number: moment.page }) : "",
                loading: "lazy",
                draggable: false,
              })
            : "",
          // A click chooses the moment, and must not follow a link.
          marked("span", draft?.slide.question.replace(/<\/?a\b[^>]*>/g, "") ?? ""),
        ),
      );
    });
    render(this.node, ...thumbnails);
    this.node.setAttribute("aria-activedescendant", thumbnails[index]?.id ?? "");
    this.drawPictures();
  }

  /** Those in sight, one at a time. */
  async drawPictures() {
    const { editor, easel, pictures } = this;
    if (this.isDrawing || !this.node.isConnected) return;
    const moment = editor.work.top.moment.find((moment, i) => {
      if (!this.keyOf(moment) || pictures.has(this.keyOf(moment))) return false;
      const { top, bottom, left, right } = this.node.children[i].getBoundingClientRect();
      return bottom > 0 && top < innerHeight && right > 0 && left < innerWidth;
    });
    if (!moment) return;
    const key = this.keyOf(moment);
    this.isDrawing = true;
    await easel.show(editor.showing(moment, true, pictures.size));
    const svg = easel.delivery?.film && this.node.isConnected && (await copyOf(easel.stage));
    pictures.set(
      key,
      svg ? `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}` : "",
    );
    await easel.show(undefined);
    this.isDrawing = false;
    this.draw();
  }

  /** A finger drags by the number, and scrolls by the rest. @param {PointerEvent} down @param {number} index */
  press(down, index) {
    if (down.button) return;
    const { node, editor } = this;
    const across = getComputedStyle(node).flexDirection === "row";
    const [along, start, end] = /** @type {["x" | "y", "left" | "top", "right" | "bottom"]} */ (
      across ? ["x", "left", "right"] : ["y", "top", "bottom"]
    );
    let at = down[along];
    const aim = () => {
      if (this.gap < 0 && Math.abs(at - down[along]) < DRAG_PX) return;
      const box = node.getBoundingClientRect();
      node.scrollBy({
        [start]: SCROLL_PX * (Number(at > box[end] - EDGE_PX) - Number(at < box[start] + EDGE_PX)),
      });
      const boxes = [...node.children].map((child) => child.getBoundingClientRect());
      const gap = boxes.filter((box) => box[start] + box[end] < 2 * at).length;
      if (gap === this.gap) return;
      this.gap = gap;
      this.draw();
    };
    const [timer, dragging] = [setInterval(aim, 16), new AbortController()];
    /** @param {PointerEvent} event */
    const release = ({ type }) => {
      aim();
      const to = this.gap < 0 ? index : this.gap - Number(this.gap > index);
      clearInterval(timer);
      dragging.abort();
      this.gap = -1;
      if (type === "pointercancel") return this.draw();
      editor.choose(index);
      if (to !== index) editor.do(moved(editor.work, to));
    };
    const { signal } = dragging;
    addEventListener("pointermove", (event) => (at = event[along]), { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
  }
}
