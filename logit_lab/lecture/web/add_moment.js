// @ts-check
// The button beside a view that adds it to the lecture that was last in use.
/** @import { Server } from "../../web/server.js" */

import { element } from "../../web/dom.js";
import { render } from "../../web/render.js";
import { button, saying } from "../../web/widgets.js";
import { lastUsed, lecture, newId, save } from "./library.js";

/** @param {Server} server Its `given` is the words. */
export function addButton(server) {
  let [status, isAdding, view] = ["", false, ""];
  const add = async () => {
    const say = saying(server.given);
    isAdding = true;
    draw();
    const { id = newId(), source = null, slidesId } = (await lecture()) ?? {};
    const { top, faults } = await server.call("add", { source }).catch(() => ({ faults: [say("failed")] }));
    const { lasts } = top ? await save(id, { name: top.title, source: top, slidesId }) : { lasts: false };
    if (top) lastUsed.write({ id, inUse: true });
    status =
      faults?.join(" ") ??
      (lasts ? say("added", { name: top.title, count: top.moment.length }) : say("not_kept"));
    isAdding = false;
    draw();
  };
  const node = server.parent.appendChild(element("div", { class: "add-moment" }));
  const draw = () => {
    // What was said of one view is not true of the next.
    if (view !== server.given.view) [view, status] = [server.given.view, ""];
    render(
      node,
      button(server.given.add, add, isAdding ? { disabled: "" } : {}),
      element("p", { role: "status" }, status),
    );
  };
  server.refreshed = draw;
  draw();
}
