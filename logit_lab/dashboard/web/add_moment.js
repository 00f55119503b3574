// @ts-check
// The Export menu's button that adds the view on screen to the lecturer's own lecture.
/** @import { Component } from "./bridge.js" */
import { button, saying } from "../../lecture/web/widgets.js";
import { element } from "../../stage/web/dom.js";
import { connect } from "./bridge.js";
import { keepLecture, ownLecture } from "./own_lecture.js";

/** @param {Component} component Its `given` is the player's words. */
export function mount(component) {
  return connect(component, (bridge) => {
    const say = saying(component.data.given);
    const status = element("p", { role: "status", class: "added" });
    const add = button(say("add"), async () => {
      add.disabled = true;
      const { source, count, faults } = await bridge
        .call("add", { source: ownLecture()?.source ?? null })
        .catch(() => ({ faults: [say("failed")] }));
      add.disabled = false;
      status.textContent =
        faults?.join(" ") ?? (keepLecture(source) ? say("added", { count }) : say("not_kept"));
    });
    component.parentElement.append(element("div", { class: "picture-buttons" }, add), status);
    return undefined;
  });
}
