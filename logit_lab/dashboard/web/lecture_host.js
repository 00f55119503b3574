// @ts-check
// The player on the page /lecture. Its films, and all else, come from the calls in lecture.py.
/** @import { Host } from "../../lecture/web/player.js" */
/** @import { Deck } from "../../lecture/web/position.js" */
/** @import { Bundle } from "../../stage/web/host.js" */
/** @import { Query } from "../../viewer/web/viewer.js" */
/** @import { Bridge, Component } from "./bridge.js" */
import { Player } from "../../lecture/web/player.js";
import { fromAddress, toAddress } from "../../lecture/web/position.js";
import { alerts, button } from "../../lecture/web/widgets.js";
import { element } from "../../stage/web/dom.js";
import { themeBehind } from "../../stage/web/host.js";
import { connect } from "./bridge.js";
import { fileMenu, showLink } from "./lecture_menus.js";
import { keepLecture, ownLecture, STORAGE_KEY } from "./own_lecture.js";
import { Room } from "./room.js";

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

/** @param {Component} component @param {Bundle} bundle */
export function mount(component, bundle) {
  return connect(component, (bridge) => {
    const page = new LecturePage(bridge, bundle);
    page.follow(component.data.given).then((opened) => opened && page.start(opened));
    return () => page.close();
  });
}

/** It needs no server, so a reload finds the last step even after an outage. @param {Query} query */
function writeAddress(query) {
  const search = `?${new URLSearchParams(query)}`;
  if (search !== location.search) history.pushState({ isPlayers: true }, "", search);
  // As Streamlit tells a host that frames it, whose address is the one that a reload opens.
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
}

export class LecturePage {
  // Both are set by `start`, before anything can use them.
  player = /** @type {Player} */ (/** @type {unknown} */ (null));
  opened = /** @type {Opened} */ (/** @type {unknown} */ (null));
  /** @type {string | null} The file of the lecture on screen, unless it is a built-in one. */
  source = null;
  /** @type {string[]} To be said once the lecture is on screen. */
  remarks = [];
  /** @type {HTMLElement} */
  buttons = element("div");
  closing = new AbortController();
  pathname = location.pathname;
  timer = 0;
  isServerAway = false;
  /** Whether the server has yet to answer a report of the address. */
  isReporting = false;

  /** @param {Bridge} bridge @param {Bundle} bundle */
  constructor(bridge, bundle) {
    this.bridge = bridge;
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
    let opened = await this.bridge.call("open_lecture", { query, source });
    if (opened.faults) {
      [this.remarks, source] = [opened.faults, null];
      opened = await this.bridge.call("open_lecture", { query, source });
    } else if (query.lecture === "own" && !source) this.remarks = [opened.deck.words.no_own];
    else if (query.moment && !opened.address.moment) this.remarks = [opened.deck.words.no_moment];
    if (own && own.inUse !== Boolean(source)) keepLecture(own.source, { inUse: Boolean(source) });
    this.source = source;
    return this.closing.signal.aborted ? undefined : opened;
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
    const { signal } = this.closing;
    this.player = new Player(this.bundle, opened.deck, this.hostOf(opened));
    this.player.styleSheet.append(this.bundle.sources["dashboard/web/lecture_menus.css"]);
    document.getElementById("root")?.toggleAttribute("inert", true);
    let pageTheme = "";
    this.bridge.refreshed = () => {
      const { theme } = themeBehind(this.bridge.component.parentElement);
      if (theme !== pageTheme) this.player.style(theme);
      pageTheme = theme;
    };
    this.bridge.refreshed();
    this.show(opened);
    this.player.watchers.add(() => this.report());
    const room = new Room(this);
    // In an iframe, as on Community Cloud, the clicker's keys would go to the page around it.
    focus();
    /** From chrome.js. @param {Event} event */
    const connectionChanged = (event) => {
      this.isServerAway = !(/** @type {CustomEvent<boolean>} */ (event).detail);
      room.draw();
      if (!this.isServerAway) this.catchUp();
    };
    addEventListener("logit-lab:connection", connectionChanged, { signal });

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
    const before = this.opened?.deck.language;
    this.opened = opened;
    player.open(opened.deck, this.hostOf(opened), fromAddress(opened.deck, opened.address));
    if (before !== opened.deck.language) {
      this.buttons.replaceChildren(
        button(player.say("share"), () => showLink(this), { class: "at-a-desk" }),
        button(player.say("file"), () => fileMenu(this), { class: "file" }),
      );
      player.tools.prepend(this.buttons);
    }
    this.markUnfiled();
    if (this.remarks.length) player.dialog(player.say("lectures"), alerts(this.remarks.splice(0)));
  }

  markUnfiled() {
    const own = ownLecture();
    this.buttons.lastElementChild?.setAttribute(
      "title",
      own && !own.isFiled ? this.player.say("unfiled") : "",
    );
  }

  /** @param {Opened} opened @returns {Host} */
  hostOf({ name, deck }) {
    return {
      film: (index, query) =>
        this.ask("film", { name, index, query }).then((reply) =>
          reply.faults ? { controls: [], notes: [], problem: reply.faults.join(" "), passing: true } : reply,
        ),
      notes: async () => (await this.ask("notes_of", { name })).notes ?? deck.moments.map(() => ""),
    };
  }

  /** A call whose failure comes back as `faults`. @param {string} call @param {object} given @returns {Promise<any>} */
  async ask(call, given) {
    try {
      const reply = await this.bridge.call(call, given);
      if (!reply.notHeld) return reply;
      await this.bridge.call("open_lecture", { query: this.address, source: this.source });
      const again = await this.bridge.call(call, given);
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
      writeAddress(this.address);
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
    document.getElementById("root")?.toggleAttribute("inert", false);
  }
}
