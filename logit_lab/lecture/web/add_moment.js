// @ts-check
// The Export menu's button that adds the view on screen to the lecturer's own lecture.
/** @import { Server } from "../../web/server.js" */

import { element } from "../../web/dom.js";
import { button, saying } from "../../web/widgets.js";
import { keepLecture, ownLecture } from "./own_lecture.js";

/** @param {Server} server Its `given` is the player's words. */
export function addButton(server) {
  const say = saying(server.given);
  const status = element("p", { role: "status", class: "added" });
  const add = button(say("add"), async () => {
    add.disabled = true;
    const { source, count, faults } = await server
      .call("add", { source: ownLecture()?.source ?? null })
      .catch(() => ({ faults: [say("failed")] }));
    add.disabled = false;
    status.textContent =
      faults?.join(" ") ?? (keepLecture(source) ? say("added", { count }) : say("not_kept"));
  });
  server.parent.append(element("div", { class: "picture-buttons" }, add), status);
}
