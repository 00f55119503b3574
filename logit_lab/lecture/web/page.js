// @ts-check
// The player on the page /lecture. Its films, and all else, come from the calls in lecture.py.
/** @import { Top } from "./editor_document.js" */
/** @import { Contents, Kept } from "./library.js" */
/** @import { Host } from "./player.js" */
/** @import { Deck } from "./position.js" */
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Query } from "../../viewer/web/viewer.js" */
/** @import { Server } from "../../web/server.js" */

import { themeBehind } from "../../stage/web/host.js";
import { element } from "../../web/dom.js";
import { alerts, button, saying } from "../../web/widgets.js";
import { Editor } from "./editor.js";
import { bring } from "./files.js";
import { lastUsed, lecture, mark, newId, otherTabs, save } from "./library.js";
import { fileMenu, showLink } from "./menus.js";
import { Player } from "./player.js";
import { fromAddress, toAddress } from "./position.js";
import { pageOf } from "./slides.js";

/**
 * @typedef {object} Opened What `open_lecture` answers.
 * @property {string} name A built-in lecture's name, or the digest of an own one.
 * @property {string} edition Stands for all that a class would see of it.
 * @property {string | null} classSource An own lecture's file without its notes.
 * @property {Deck} deck
 * @property {Query} address
 * @property {{ name: string, title: string, start: string }[]} others The built-in lectures.
 * @property {Record<string, string>} languages
 * @property {Record<string, string>} roomWords
 * @property {Record<string, string>} editorWords
 */

const QUIET_MS = 100;

export class LecturePage {
  // Both are set by `start`, before anything can use them.
  player = /** @type {Player} */ (/** @type {unknown} */ (null));
  opened = /** @type {Opened} */ (/** @type {unknown} */ (null));
  /** @type {Kept | undefined} The lecture on screen, unless it is a built-in one. */
  own;
  /** @type {Kept | undefined} One that opens in the editor, since the address says so or it has faults. */
  toEdit;
  /** @type {Editor | undefined} */
  editor;
  /** @type {HTMLElement} It outlives the menu, which can be closed while a job goes on. */
  status = element("div", { role: "status" });
  /** @type {HTMLInputElement} */
  chooser = element("input", { type: "file", hidden: "" });
  /** @type {string[]} To be said once the lecture is on screen. */
  remarks = [];
  closing = new AbortController();
  signal = this.closing.signal;
  pathname = location.pathname;
  timer = 0;
  isServerAway = false;
  /** Whether the server has yet to answer a report of the address. */
  isReporting = false;

  /** @param {Server} server @param {Bundle} bundle @param {(query: Query) => void} writeAddress */
  constructor(server, bundle, writeAddress) {
    this.writeAddress = writeAddress;
    this.server = server;
    this.bundle = bundle;
  }

  get say() {
    return saying({ ...this.opened.deck.words, ...this.opened.editorWords });
  }

  get isUnfiled() {
    return Boolean(this.own && !this.own.isFiled);
  }

  /** @returns {Query} */
  get address() {
    const { deck, position } = this.player;
    return {
      ...(this.own && { lecture: "own", which: this.own.id }),
      ...toAddress(deck, position),
      ...this.language,
    };
  }

  /** @returns {Query} */
  get language() {
    const { language } = this.opened.deck;
    return language === "en" ? {} : { lang: language };
  }

  /** With no moment named, it is whichever lecture was last in use. @param {Query} query @returns {Promise<Opened | undefined>} */
  async follow(query) {
    clearTimeout(this.timer);
    const last = query.lecture === "own" || !query.moment ? await lecture(query.which) : undefined;
    let own = query.lecture === "own" || lastUsed.read().inUse ? last : undefined;
    let opened = await this.server.call("open_lecture", { query, source: own?.source ?? null });
    lastUsed.write({ id: own?.id ?? lastUsed.read().id, inUse: Boolean(own) });
    if (opened.faults) {
      [this.remarks, this.toEdit, own] = [opened.faults, own, undefined];
      opened = await this.server.call("open_lecture", { query, source: null });
    } else if (query.lecture === "own" && !own) this.remarks = [opened.deck.words.no_own];
    else if (query.moment && !opened.address.moment) this.remarks = [opened.deck.words.no_moment];
    if (own && query.edit) this.toEdit = own;
    if (own && !own.name) {
      own.name = opened.deck.title;
      await mark(own, { name: own.name });
    }
    this.own = own;
    return this.signal.aborted ? undefined : opened;
  }

  /** @param {Query} query */
  async open(query) {
    await this.editor?.saving;
    const opened = await this.follow(query);
    if (opened) this.show(opened);
  }

  openBuiltIn() {
    return this.open({ moment: this.opened.others[0].start, ...this.language });
  }

  /** @param {string} which @param {string} [moment] */
  openOwn(which, moment) {
    this.player.node.querySelector("dialog")?.close();
    return this.open({ lecture: "own", which, ...(moment && { moment }), ...this.language });
  }

  /** A lecture has been changed, in the library or in another tab. @param {string} id */
  async takeUp(id) {
    if (this.editor) return this.editor.id === id ? this.editor.takeUp() : undefined;
    if (id !== this.own?.id) return;
    const kept = await lecture(id);
    if (!kept) return this.openBuiltIn();
    // A change with a fault, as while it is typed, must not take the lecture off a projector.
    if (kept.saved === this.own.saved) this.own = kept;
    else if (!(await this.ask("file_of", { source: kept.source })).remarks?.length)
      await this.open(this.address);
    this.player.toolbar.draw();
  }

  /** @param {Contents["source"]} source @returns {Promise<Top | undefined>} */
  async tablesOf(source) {
    const { top = undefined, faults = [] } =
      typeof source === "string" ? await this.ask("tables_of", { source }) : { top: source };
    this.tell(faults);
    return top;
  }

  /** @param {ConstructorParameters<typeof Editor>[1]} opened */
  startEditor(opened, index = 0) {
    this.player.node.querySelector("dialog")?.close();
    if (!this.status.querySelector(".job")) this.status.replaceChildren();
    this.editor?.close();
    this.editor = new Editor(this, opened, index);
    if (opened.saved) lastUsed.write({ id: opened.id, inUse: true });
    clearTimeout(this.timer);
    this.writeAddress({ lecture: "own", which: opened.id, edit: "on", ...this.language });
    return this.editor;
  }

  /** @param {string} id */
  async edit(id, index = id === this.own?.id ? this.player.position.index : 0) {
    const kept = await lecture(id);
    const top = kept && (await this.tablesOf(kept.source));
    return top && this.startEditor({ ...kept, top }, index);
  }

  /** It joins the library at its first change. @param {string} title */
  editNew(title) {
    return this.startEditor({ id: newId(), top: { title, moment: [] } });
  }

  /** @param {Contents} contents */
  async editCopy({ name, source, slidesId }, index = 0) {
    const [id, title, top] = [newId(), name.slice(0, 120), await this.tablesOf(source)];
    if (!top) return;
    await save(id, { name: title, source: { ...top, title }, slidesId });
    (await this.edit(id, index))?.node.querySelector("input")?.select();
  }

  /** In the editor, in the menu, or by themselves if that has been closed. @param {string[]} sentences */
  tell(sentences) {
    if (!sentences.length) return;
    if (this.editor) this.editor.view({ remarks: sentences });
    else if (this.status.isConnected) this.status.append(alerts(sentences));
    else this.player.dialog(this.say("file"), alerts(sentences));
  }

  allowOneJob() {
    for (const starter of this.player.node.querySelectorAll(".starts-a-job"))
      starter.toggleAttribute("disabled", Boolean(this.status.querySelector(".job")));
  }

  /** @param {File | undefined} file */
  take(file) {
    if (!file) return;
    if (!this.editor && !this.status.isConnected) fileMenu(this);
    bring(this, file);
  }

  /** @param {boolean} isConnected */
  connectionChanged(isConnected) {
    this.isServerAway = !isConnected;
    this.player.draw();
    if (isConnected) this.catchUp();
  }

  /** The server may have come back with a newer edition, whose pictures would not fit these slides. */
  async catchUp() {
    if (this.own || this.editor) return;
    const { name } = this.opened;
    const opened = await this.ask("open_lecture", { query: this.address, source: null });
    const isOutdated = !opened.faults && name === this.opened.name && opened.edition !== this.opened.edition;
    if (isOutdated) await this.open(this.address);
    else this.report();
  }

  /** @param {Opened} opened */
  start(opened) {
    const { signal } = this;
    // Before the player's own listener, which keeps every letter from the page underneath.
    addEventListener("keydown", (event) => this.editor?.pressed(event), { capture: true, signal });
    this.player = new Player(this.bundle, opened.deck, this.hostOf(opened));
    const css = this.bundle.sources["lecture/web/menus.css"] + this.bundle.sources["lecture/web/editor.css"];
    this.player.extend({ css, tools: () => this.tools() });
    this.chooser.onchange = () => this.take(this.chooser.files?.[0]);
    this.player.node.append(this.chooser);
    this.player.node.ondragover = this.player.node.ondrop = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") this.take(event.dataTransfer.files[0]);
    };
    let pageTheme = "";
    this.server.refreshed = () => {
      const { theme } = themeBehind(this.server.parent);
      if (theme !== pageTheme) this.player.style(theme);
      pageTheme = theme;
    };
    this.server.refreshed();
    this.show(opened);
    this.player.onMove(() => this.report());
    // In an iframe, as on Community Cloud, the clicker's keys would go to the page around it.
    focus();

    const wentBack = () => this.open(Object.fromEntries(new URLSearchParams(location.search)));
    addEventListener("popstate", () => location.pathname === this.pathname && wentBack(), { signal });
    let taking = Promise.resolve();
    otherTabs.addEventListener("message", ({ data }) => (taking = taking.then(() => this.takeUp(data))), {
      signal,
    });
  }

  /** @param {Opened} opened */
  async show(opened) {
    const { player, toEdit, editor: wasEditing } = this;
    this.editor?.close();
    Object.assign(this, { opened, editor: undefined, toEdit: undefined });
    player.open(opened.deck, this.hostOf(opened), fromAddress(opened.deck, opened.address));
    // The address must not name the player on the way to the editor, nor the editor once it has closed.
    if (toEdit) clearTimeout(this.timer);
    else if (wasEditing) this.writeAddress(this.address);
    const remarks = this.remarks.splice(0);
    const editor = toEdit && (await this.edit(toEdit.id));
    if (editor) await editor.showFault(remarks);
    else if (remarks.length) player.dialog(player.say("lectures"), alerts(remarks));
  }

  tools() {
    const { say } = this.player;
    return [
      button(say("share"), () => showLink(this), { class: "at-a-desk" }),
      button(say("file"), () => fileMenu(this), {
        class: "file",
        title: this.isUnfiled ? say("unfiled") : "",
      }),
    ];
  }

  /** A failure passes, so the viewer asks again. @param {any} reply */
  delivered(reply) {
    return reply.faults ? { controls: [], notes: [], problem: reply.faults.join(" "), passing: true } : reply;
  }

  /** @param {Opened} opened @returns {Host} */
  hostOf({ name, edition, deck }) {
    return {
      source: (index) => ({
        name: `${edition} ${deck.language} ${index}`,
        film: async (query) => this.delivered(await this.ask("film", { name, index, query })),
        previews: async (queries) => (await this.ask("previews_of", { name, index, queries })).films ?? [],
      }),
      page: (index) => pageOf(this.own?.slidesId, deck.moments[index].page ?? 0),
      notes: async () => (await this.ask("notes_of", { name })).notes ?? deck.moments.map(() => ""),
    };
  }

  /** A call whose failure comes back as `faults`. @param {string} call @param {object} given @returns {Promise<any>} */
  async ask(call, given) {
    try {
      const reply = await this.server.call(call, given);
      if (!reply.notHeld) return reply;
      await this.server.call("open_lecture", { query: this.address, source: this.own?.source ?? null });
      const again = await this.server.call(call, given);
      if (!again.notHeld) return again;
    } catch (error) {
      console.error(error);
    }
    return { faults: [this.player.say("failed")] };
  }

  report() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      // The player outlives Back or Leave by a moment.
      if (location.pathname !== this.pathname || this.editor) return;
      this.writeAddress(this.address);
      this.tellServer();
    }, QUIET_MS);
  }

  /** Only the last of the steps that were taken while it was away. */
  async tellServer() {
    if (this.isReporting) return;
    const query = this.address;
    this.isReporting = true;
    await this.ask("moved", { query });
    this.isReporting = false;
    if (JSON.stringify(query) !== JSON.stringify(this.address)) this.report();
  }

  close() {
    this.closing.abort();
    clearTimeout(this.timer);
    this.editor?.close();
    this.player?.close();
  }
}
