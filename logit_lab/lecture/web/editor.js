// @ts-check
// The editor's state, and what changes it. Every change is saved. editor_screen.js draws it.
/** @import { History, Table, Top, Work } from "./editor_document.js" */
/** @import { LecturePage } from "./page.js" */
/** @import { Moment } from "./position.js" */
/** @import { Slides } from "./slides.js" */
/** @import { Query, Rules, Showing } from "../../viewer/web/viewer.js" */

import { themeBehind } from "../../stage/web/host.js";
import { Viewer } from "../../viewer/web/viewer.js";
import { element } from "../../web/dom.js";
import { render } from "../../web/render.js";
import { present } from "../../web/widgets.js";
import {
  changed,
  chosen,
  did,
  excerpt,
  inserted,
  moved,
  redone,
  removed,
  undone,
  withoutBlanks,
} from "./editor_document.js";
import { ofKind } from "./editor_form.js";
import { editorScreen } from "./editor_screen.js";
import { Strip } from "./editor_strip.js";
import { lastUsed, lecture, save } from "./library.js";
import { cueOf } from "./position.js";
import { Slide } from "./slide.js";
import { slidesOf } from "./slides.js";

/**
 * @typedef {object} Draft What editing.py makes of one moment, even if it has faults.
 * @property {Moment} slide
 * @property {{ key: string, text: string, stops: boolean }[]} faults With one that `stops`, the lecture does not open.
 * @property {Rules} rules
 * @property {[string, string][]} controls The key and label of each that its view offers.
 */

const QUIET_MS = 150;

export class Editor {
  /** @type {Map<string, { moment: Table, draft: Draft }>} By id. It may be of the moment as it was a key ago. */
  drafts = new Map();
  /** @type {Slides | undefined} */
  slides;
  /** @type {string[] | undefined} The pages so far, while a PDF is coming. */
  arriving;
  /** @type {string[]} */
  remarks = [];
  /** @type {Query} What has been moved in the picture, and is not yet the moment's. */
  changes = {};
  /** @type {Map<string, Query>} The same, for the pictures that were shown before. */
  unkept = new Map();
  /** @type {Map<string, Partial<Table>>} By id, what a moment had as other kinds of question. */
  setAside = new Map();
  typed = { key: "", text: "" };
  isRevealed = false;
  /** Whether the next save leaves the last one as an earlier version. */
  keepsVersion = true;
  /** @type {Promise<unknown>} */
  saving = Promise.resolve();
  /** @type {Work | undefined} */
  unsaved;
  shown = "";
  visit = 0;
  timer = 0;

  /** @param {LecturePage} page @param {{ id: string, top: Top, slidesId?: string, saved?: number }} opened @param {number} index */
  constructor(page, { id, top, slidesId, saved }, index) {
    this.page = page;
    this.say = page.say;
    this.id = id;
    this.saved = saved;
    /** @type {History} */
    this.history = { now: chosen({ top, slidesId, index }, index), past: [], future: [] };
    this.viewer = new Viewer(page.bundle, (changes) => this.view({ changes }));
    this.slide = new Slide(this.viewer.node, this.viewer.controls());
    /** @type {HTMLElement} */
    this.preview = element("div", { class: "projector preview" }, this.slide.node);
    this.strip = new Strip(this);
    /** @type {HTMLElement} */
    this.node = element("div", { class: "editor" });
    page.player.node.append(this.node);
    this.resizing = new ResizeObserver(() => {
      const size = {
        height: "100%",
        fontSize: "var(--stage-font)",
        font: getComputedStyle(this.node).fontFamily,
      };
      this.viewer.style({ ...themeBehind(page.player.node), ...size, narrow: page.player.phone.matches });
      this.slide.fit();
    });
    this.resizing.observe(this.preview);
    this.show();
    this.strip.node.focus();
  }

  get work() {
    return this.history.now;
  }

  /** @returns {Table | undefined} */
  get moment() {
    return this.work.top.moment[this.work.index];
  }

  /** @param {Table} moment */
  draftOf({ id, page }) {
    const [draft, count] = [this.drafts.get(id)?.draft, this.slides?.count];
    // The server does not have the PDF.
    const faults =
      count && page > count ? [{ key: "page", text: this.say("no_such_page", { count }), stops: true }] : [];
    return draft && { ...draft, faults: [...draft.faults, ...faults] };
  }

  /** @param {number} number */
  pageOf(number) {
    const url = this.slides ? this.slides.url(number) : this.arriving?.[number - 1];
    return url ? { url, text: this.slides?.text(number) ?? "" } : undefined;
  }

  /** @param {Work} work @param {string} [typing] */
  do(work, typing) {
    this.go(did(this.history, work, typing));
  }

  /** @param {object} keys Of the chosen moment. @param {string} [typing] */
  set(keys, typing) {
    this.do(changed(this.work, keys), typing);
  }

  /** Going back to a kind brings back what was typed for it. @param {Table} moment @param {string} kind */
  setKind(moment, kind) {
    const all = { ...this.setAside.get(moment.id), ...moment };
    this.setAside.set(moment.id, all);
    this.set(ofKind(kind, all));
  }

  /** @param {History} history */
  go(history) {
    if (history === this.history) return;
    const { top, slidesId } = this.work;
    this.keepsVersion ||=
      history.now.top.moment.length < top.moment.length || history.now.slidesId !== slidesId;
    if (history.now.slidesId !== slidesId) this.remarks = [];
    this.history = history;
    this.unsaved = history.now;
    this.saving = this.saving.then(() => this.save());
    this.show();
  }

  /** @param {number} index */
  choose(index) {
    this.history = { ...this.history, now: chosen(this.work, index), typing: undefined };
    this.show();
  }

  /** @param {Partial<Pick<Editor, "changes" | "isRevealed" | "remarks" | "arriving">>} how */
  view(how) {
    Object.assign(this, how).draw();
  }

  async save() {
    if (!this.unsaved) return;
    const [{ top, slidesId }, after] = [this.unsaved, this.keepsVersion ? undefined : this.saved];
    [this.unsaved, this.keepsVersion] = [undefined, false];
    const { saved, replaced, lasts } = await save(this.id, { name: top.title, source: top, slidesId }, after);
    if (replaced !== this.saved) this.view({ remarks: [this.say("saved_over")] });
    else if (!lasts) this.view({ remarks: [this.say("not_kept")] });
    if (!this.saved) lastUsed.write({ id: this.id, inUse: true });
    this.saved = saved;
  }

  /** What was saved elsewhere comes in as a change that can be undone. */
  takeUp() {
    this.saving = this.saving.then(async () => {
      const found = await lecture(this.id);
      if (!found) return void (this.saved && this.page.openBuiltIn());
      const top = found.saved !== this.saved && (await this.page.tablesOf(found.source));
      if (!top || this.unsaved) return;
      const { index } = this.work;
      this.history = did(this.history, chosen({ top, slidesId: found.slidesId, index }, index));
      Object.assign(this, { saved: found.saved, keepsVersion: true, remarks: [this.say("taken_up")] }).show();
    });
  }

  /** Draws at once, and again when the slides and the server's drafts have come. */
  async show() {
    this.draw();
    this.strip.node.children[this.work.index]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.fetchDrafts(), this.history.typing ? QUIET_MS : 0);
    const { slidesId } = this.work;
    const slides = await slidesOf(slidesId);
    if (slides !== this.slides && slidesId === this.work.slidesId) Object.assign(this, { slides }).draw();
  }

  async fetchDrafts() {
    const stale = this.work.top.moment.filter((moment) => this.drafts.get(moment.id)?.moment !== moment);
    if (!stale.length) return;
    const { drafts, faults } = await this.page.ask("drafts", { top: excerpt(this.work.top, stale) });
    if (faults) return this.view({ remarks: faults });
    for (const [i, moment] of stale.entries()) this.drafts.set(moment.id, { moment, draft: drafts[i] });
    this.draw();
  }

  /** @param {Table} moment @param {boolean} isRevealed @param {number} visit @returns {Showing | undefined} */
  showing(moment, isRevealed, visit, changes = {}) {
    const { slide, rules } = this.draftOf(moment) ?? {};
    if (!slide?.view || !rules) return undefined;
    const { phase, query } = slide.steps[isRevealed ? slide.steps.length - 1 : 0];
    const { id, view, draw, table, controls } = moment;
    const top = excerpt(this.work.top, [{ id, view, draw, table, controls }]);
    const source = {
      name: JSON.stringify([view, table, controls]),
      film: async (/** @type {Query} */ query) =>
        this.page.delivered(await this.page.ask("draft_film", { top, query })),
    };
    return { rules, source, base: query, changes, visit, cue: cueOf(slide.play, phase, false) };
  }

  async drawPreview() {
    const { moment, isRevealed, slide, say } = this;
    const draft = moment && this.draftOf(moment);
    slide.node.hidden = !draft;
    if (!moment || !draft) return;
    const { steps, play } = draft.slide;
    const step = isRevealed
      ? steps[steps.length - 1]
      : (steps.findLast(({ phase }) => phase === "ask") ?? steps[0]);
    const shown = JSON.stringify([moment.id, step.phase, step.query, play]);
    if (shown !== this.shown) {
      this.unkept.set(this.shown, this.changes);
      Object.assign(this, { shown, changes: this.unkept.get(shown) ?? {}, visit: this.visit + 1 });
    }
    slide.draw(draft.slide, step, say);
    const page = draft.slide.page && this.pageOf(draft.slide.page);
    if (page || (draft.slide.page && !this.arriving)) slide.showPage(page || undefined, draft.slide, say);
    else render(slide.page);
    slide.fit();
    await this.viewer.show(this.showing(moment, isRevealed, this.visit, this.changes));
    slide.fit();
  }

  /** The picture's changes become the moment's own, on this side of the reveal. @param {Table} moment */
  keepChanges(moment) {
    const { panels, ...settings } = this.changes;
    const [ofSettings, ofPanels] =
      this.isRevealed && !moment.draw ? ["reveal", "after"] : ["settings", "before"];
    const keys = { [ofSettings]: withoutBlanks({ ...moment[ofSettings], ...settings }) };
    if (panels !== undefined && !moment.draw) keys[ofPanels] = { ...moment[ofPanels], panels };
    this.changes = {};
    this.set({ ...keys, ...(this.viewer.clockKey in settings && { play: "" }) });
  }

  async makeWait() {
    const { moment } = this;
    const { keys, faults } = await this.page.ask("waiting", {
      top: excerpt(this.work.top, present([moment])),
    });
    if (faults) this.view({ remarks: faults });
    else if (this.moment?.id === moment?.id) this.set(keys);
  }

  /** @param {Table} moment */
  insert(moment) {
    this.isRevealed = false;
    const work = inserted(this.work, withoutBlanks(moment));
    // A deleted moment may have had this id.
    this.setAside.delete(work.top.moment[work.index].id);
    this.do(work);
  }

  addQuestion() {
    this.insert({ id: "question", minutes: 2, ...ofKind("choices") });
    this.node.querySelector("form")?.querySelector("textarea")?.focus();
  }

  /** Whether a moment has one. @param {string[]} others What to say if none has. */
  async showFault(others = []) {
    await this.fetchDrafts();
    const { moment } = this.work.top;
    const index = moment.findIndex((one) => this.draftOf(one)?.faults.some(({ stops }) => stops));
    this.remarks = index >= 0 ? [this.say("mend_first", { number: index + 1 })] : moment.length ? others : [];
    this.choose(index < 0 ? this.work.index : index);
    return index >= 0;
  }

  async finish() {
    const { page, moment } = this;
    if (!moment) await page.openBuiltIn();
    else if (!(await this.showFault())) await page.openOwn(this.id, moment.id);
  }

  /** @param {KeyboardEvent} event */
  pressed(event) {
    const { work, moment, history } = this;
    const command = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    const ends = { Home: 0, End: work.top.moment.length - 1 };
    const steps = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1, PageUp: -5, PageDown: 5 };
    const to = /** @type {any} */ (ends)[event.key] ?? work.index + /** @type {any} */ (steps)[event.key];
    if (this.page.player.node.querySelector("dialog[open]")) return;
    if (command === "z" || command === "y")
      this.go((command === "y" || event.shiftKey ? redone : undone)(history));
    else if (event.target !== this.strip.node || !moment) return;
    else if (command === "d") this.insert(moment);
    else if (["Delete", "Backspace"].includes(event.key)) this.do(removed(work));
    else if (Number.isNaN(to)) return;
    else if (event.altKey) this.do(moved(work, to));
    else this.choose(to);
    event.preventDefault();
  }

  draw() {
    if (!this.node.isConnected) return;
    this.drawPreview();
    const screen = editorScreen(this);
    const wasAway = !this.preview.isConnected;
    render(this.node, ...screen);
    if (wasAway) this.slide.fit();
    this.strip.draw();
  }

  close() {
    clearTimeout(this.timer);
    this.resizing.disconnect();
    this.viewer.close();
    this.strip.easel.close();
    this.node.remove();
  }
}
