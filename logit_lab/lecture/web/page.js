// @ts-check
// The player on the page /lecture. Its films, and all else, come from the calls in lecture.py.
/** @import { Host } from "./player.js" */
/** @import { Deck } from "./position.js" */
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Query } from "../../viewer/web/viewer.js" */
/** @import { Server } from "../../web/server.js" */

import { themeBehind } from "../../stage/web/host.js";
import { alerts, button } from "../../web/widgets.js";
import { fileMenu, showLink } from "./menus.js";
import { keepLecture, ownLecture, STORAGE_KEY } from "./own_lecture.js";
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
 * @property {number} largest The limit on a lecture's file, in bytes.
 */

const QUIET_MS = 100;

export class LecturePage {
  // Both are set by `start`, before anything can use them.
  player = /** @type {Player} */ (/** @type {unknown} */ (null));
  opened = /** @type {Opened} */ (/** @type {unknown} */ (null));
  /** @type {string | null} The file of the lecture on screen, unless it is a built-in one. */
  source = null;
  /** @type {string[]} To be said once the lecture is on screen. */
  remarks = [];
  isUnfiled = false;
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

  /** @returns {Query} */
  get address() {
    const { deck, position } = this.player;
    return { ...(this.source && { lecture: "own" }), ...toAddress(deck, position), ...this.language };
  }

  /** @returns {Query} */
  get language() {
    const { language } = this.opened.deck;
    return language === "en" ? {} : { lang: language };
  }

  /** With no moment named, it is whichever lecture was last in use. @param {Query} query @returns {Promise<Opened | undefined>} */
  async follow(query) {
    clearTimeout(this.timer);
    const own = ownLecture();
    let source = query.lecture === "own" || (!query.moment && own?.inUse) ? (own?.source ?? null) : null;
    let opened = await this.server.call("open_lecture", { query, source });
    if (opened.faults) {
      [this.remarks, source] = [opened.faults, null];
      opened = await this.server.call("open_lecture", { query, source });
    } else if (query.lecture === "own" && !source) this.remarks = [opened.deck.words.no_own];
    else if (query.moment && !opened.address.moment) this.remarks = [opened.deck.words.no_moment];
    if (own && own.inUse !== Boolean(source)) keepLecture(own.source, { inUse: Boolean(source) });
    this.source = source;
    return this.signal.aborted ? undefined : opened;
  }

  /** @param {Query} query */
  async open(query) {
    const opened = await this.follow(query);
    if (opened) this.show(opened);
  }

  /** After an edit: at the moment on screen, if that is still there. */
  async openOwn() {
    const opened = await this.follow({ lecture: "own", ...this.language });
    if (opened) this.show({ ...opened, address: { moment: this.player.moment.id } });
  }

  /** @param {boolean} isConnected */
  connectionChanged(isConnected) {
    this.isServerAway = !isConnected;
    this.player.draw();
    if (isConnected) this.catchUp();
  }

  /** The server may have come back with a newer edition, whose pictures would not fit these slides. */
  async catchUp() {
    if (this.source) return;
    const { name } = this.opened;
    const opened = await this.ask("open_lecture", { query: this.address, source: null });
    const isOutdated = !opened.faults && name === this.opened.name && opened.edition !== this.opened.edition;
    if (isOutdated) await this.open(this.address);
    else this.report();
  }

  /** @param {Opened} opened */
  start(opened) {
    const { signal } = this;
    this.player = new Player(this.bundle, opened.deck, this.hostOf(opened));
    this.player.extend({ css: this.bundle.sources["lecture/web/menus.css"], tools: () => this.tools() });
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
    /** Another tab has added a moment. @param {StorageEvent} event */
    const stored = ({ key }) => {
      const hasChanged = key === STORAGE_KEY && this.source && ownLecture()?.source !== this.source;
      if (hasChanged && !this.player.node.querySelector("dialog")) this.open(this.address);
    };
    addEventListener("storage", stored, { signal });
    for (const type of ["storage", STORAGE_KEY]) addEventListener(type, () => this.markUnfiled(), { signal });
  }

  /** @param {Opened} opened */
  show(opened) {
    const { player } = this;
    this.opened = opened;
    player.open(opened.deck, this.hostOf(opened), fromAddress(opened.deck, opened.address));
    this.markUnfiled();
    if (this.remarks.length) player.dialog(player.say("lectures"), alerts(this.remarks.splice(0)));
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

  markUnfiled() {
    const own = ownLecture();
    this.isUnfiled = Boolean(own && !own.isFiled);
    this.player.toolbar.draw();
  }

  /** @param {Opened} opened @returns {Host} */
  hostOf({ name, edition, deck }) {
    return {
      source: (index) => ({
        name: `${edition} ${deck.language} ${index}`,
        film: async (query) => {
          const reply = await this.ask("film", { name, index, query });
          const failure = { controls: [], notes: [], problem: reply.faults?.join(" "), passing: true };
          return reply.faults ? failure : reply;
        },
        previews: async (queries) => (await this.ask("previews_of", { name, index, queries })).films ?? [],
      }),
      page: (index) => pageOf(ownLecture()?.slidesId, deck.moments[index].page ?? 0),
      notes: async () => (await this.ask("notes_of", { name })).notes ?? deck.moments.map(() => ""),
    };
  }

  /** A call whose failure comes back as `faults`. @param {string} call @param {object} given @returns {Promise<any>} */
  async ask(call, given) {
    try {
      const reply = await this.server.call(call, given);
      if (!reply.notHeld) return reply;
      await this.server.call("open_lecture", { query: this.address, source: this.source });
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
      if (location.pathname !== this.pathname) return;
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
    this.player?.close();
  }
}
