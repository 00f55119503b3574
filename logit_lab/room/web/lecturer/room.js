// @ts-check
// A live room in the lecture's page: its state, and all that changes it. screens.js draws it.
/** @import { Step } from "../../../lecture/web/position.js" */
/** @import { Poll } from "../../../lecture/web/slide.js" */
/** @import { LecturePage } from "../../../lecture/web/page.js" */
/** @import { Bundle } from "../../../stage/web/host.js" */
/** @import { Say } from "../../../web/widgets.js" */
/** @import { Place } from "./link.js" */
/** @import { Held } from "./keys.js" */
import { element, sum } from "../../../web/dom.js";
import { render } from "../../../web/render.js";
import { download, present, saying } from "../../../web/widgets.js";
import { spaced } from "../wire.js";
import { amendRoom, areKeysKept, drivenRoom, forgetRoom, heldRooms, holdRoom, markDriven } from "./keys.js";
import { GONE, openRoom, RoomLink, roomUrl, send, troubleIn, troubleWithHost } from "./link.js";
import { forPhones } from "./page_image.js";
import { corner, PANELS, presenterTools, tools } from "./screens.js";

/**
 * @typedef {keyof typeof PANELS} Panel
 * @typedef {Room["shown"]} Shown
 *
 * @typedef {object} State
 * @property {RoomLink} [link] To the room that this tab drives, while its lecture is on screen.
 * @property {{ url: string, picture?: string, reach?: string | null }[]} addresses The ways to reach that room.
 * @property {number} chosen Which of them is shown.
 * @property {Panel} [panel] The one that was opened last.
 * @property {string} [trouble] The key of what that panel has to report.
 * @property {Held} [toClose] The room that gives way to a new one, if the lecturer agrees.
 */

export class Room {
  /** @type {State} */
  state = { addresses: [], chosen: 0 };
  /** @type {HTMLElement} Any other dialog takes this one's off the page. */
  panelNode = element("div", { class: "room-panel" });
  /** The moment and step that were last on screen. */
  stood = "";
  /** @type {unknown} The player's, at that time. */
  host;
  isOpening = false;

  /** @param {Pick<LecturePage, "player" | "opened" | "ask" | "isServerAway" | "signal">} page @param {Bundle} bundle */
  constructor(page, bundle) {
    this.page = page;
    this.player = page.player;
    this.player.extend({
      css: bundle.sources["room/web/lecturer/room.css"],
      poll: (id, step) => this.poll(id, step),
      tools: () => tools(this.shown, this),
      corner: () => corner(this.shown, this),
      presenterTools: () => presenterTools(this.shown, this),
      warnings: () => this.warnings,
      drawn: () => this.drawPanel(),
    });
    this.player.onMove(() => this.sync());
    page.signal.addEventListener("abort", () => this.state.link?.stop());
    // Another tab may have deleted the room.
    addEventListener("storage", () => this.refresh(), { signal: page.signal });
    // After a reload the address is where the class should be, even if the room missed the last steps.
    this.refresh(Boolean(page.opened.address.moment));
  }

  /** @returns {Say} For whole keys, as troubles have. */
  get say() {
    return saying(this.page.opened.roomWords);
  }

  get contents() {
    const { name, edition, classSource } = this.page.opened;
    return { lecture: name, edition, source: classSource ?? undefined };
  }

  /** @returns {Place} */
  get place() {
    const { step, changes } = this.player.position;
    return { moment: this.player.moment.id, step, changes };
  }

  get panel() {
    return this.panelNode.isConnected ? this.state.panel : undefined;
  }

  /** What the lecturer should know, the gravest first. */
  get warnings() {
    const { trouble, wasLost } = this.state.link ?? {};
    return present([
      trouble === GONE ? "lecturer.gone" : trouble,
      trouble && "lecturer.old_counts",
      this.page.isServerAway && "lecturer.server_away",
      wasLost && "lecturer.was_lost",
    ]).map((key) => this.say(key));
  }

  /** The state, with what the screens need of the player and of the stored keys. */
  get shown() {
    const { state, player, say } = this;
    return {
      ...state,
      /** @type {Say} */
      say: (key, values) => say(`lecturer.${key}`, values),
      language: player.deck.language,
      panel: this.panel,
      trouble: state.trouble && say(state.trouble),
      // The class sees a warning only if the lecturer has no other place to see it.
      warning: player.hasPresenter ? "" : (this.warnings[0] ?? ""),
      hasVote: player.hasVote,
      // It is of another lecture, or of another edition of this one.
      behind: state.link ? undefined : drivenRoom(),
      others: heldRooms()
        .filter(({ key }) => key !== state.link?.room.key)
        .map((held) => ({ ...held, canCarryOn: !held.closed && this.suits(held) })),
      areKeysKept: areKeysKept(),
    };
  }

  /** @param {Partial<State>} news */
  update(news) {
    this.state = { ...this.state, ...news };
    this.player.draw();
  }

  drawPanel() {
    if (this.panel) render(this.panelNode, ...PANELS[this.panel].screen(this.shown, this));
  }

  /** @param {Panel} panel @param {Partial<State>} news */
  show(panel, news = {}) {
    render(this.panelNode);
    const dialog = this.player.dialog(this.shown.say(PANELS[panel].title), this.panelNode);
    dialog.classList.toggle("inviting", panel === "invitation");
    dialog.addEventListener("close", () => this.player.draw());
    this.update({ panel, trouble: undefined, ...news });
  }

  /** @param {Panel} panel */
  hide(panel) {
    if (this.panel === panel) this.panelNode.closest("dialog")?.close();
  }

  toggleInvitation() {
    if (this.panel === "invitation") this.hide("invitation");
    else this.show("invitation");
  }

  /** Whether a room is of the lecture on screen. If that is only a guess, the server refuses a wrong one. @param {Held} room */
  suits({ edition, lecture }) {
    return edition ? edition === this.page.opened.edition : lecture === this.page.opened.name;
  }

  /** @param {string} id @param {Step} step @returns {Poll | undefined} */
  poll(id, step) {
    const { link } = this.state;
    if (link?.contents.edition !== this.page.opened.edition) return undefined;
    const { rounds = [], lines = [], median = null } = link.tallies.get(id) ?? {};
    const answered = lines.length + sum(rounds[roundOf(step)] ?? []);
    return { joined: link.latest?.joined ?? 0, answered, rounds, lines, median };
  }

  /**
   * After every move, which may also be to another lecture or language.
   * @param {boolean} leads Whether a room that is taken up now comes here. If not, the projector goes to the class.
   */
  sync(leads = false) {
    const [held, { place }, { link }] = [drivenRoom(), this, this.state];
    const wanted = held && this.suits(held) ? held : undefined;
    const stands = `${place.moment} ${place.step}`;
    const hasStepped = stands !== this.stood;
    this.stood = stands;
    // Corrected slides change the page on screen, though not the edition.
    if (link && this.host !== this.player.host) link.sent = undefined;
    this.host = this.player.host;
    // The presenter's window cannot close a dialog on the projector.
    if (hasStepped) this.hide("invitation");
    if (wanted?.key !== link?.room.key) this.linkTo(wanted, leads);
    else if (hasStepped || link?.place) link?.move(place);
  }

  /** The stored keys may have changed. @param {boolean} leads See `sync`. */
  refresh(leads = false) {
    this.sync(leads);
    this.player.draw();
  }

  /** @param {Held | undefined} held @param {boolean} leads See `sync`. */
  async linkTo(held, leads) {
    this.state.link?.stop();
    this.hide("invitation");
    const link =
      held &&
      new RoomLink(
        held,
        this.contents,
        () => this.heard(),
        (place) => this.pageAt(place),
      );
    this.update({ link, addresses: [], chosen: 0 });
    if (!link) return;
    if (leads) link.move(this.place);
    const url = roomUrl(link.room.code);
    const { links = [{ url }] } = await this.page.ask("invitations", { url });
    if (link === this.state.link) this.update({ addresses: links });
  }

  /** @param {Place} place */
  async pageAt({ moment }) {
    const { deck, host } = this.player;
    const index = deck.moments.findIndex(({ id }) => id === moment);
    const page = deck.moments[index]?.page && (await host.page?.(index));
    return page ? forPhones(page) : {};
  }

  heard() {
    const [held, { link }] = [drivenRoom(), this.state];
    const [latest, isGone] = [link?.latest, link?.trouble === GONE];
    if (held && latest && (latest.closed || latest.edition !== held.edition))
      amendRoom(held, { closed: latest.closed, edition: latest.edition });
    if (held?.unwanted && isGone) forgetRoom(held);
    this.refresh();
    if (link !== this.state.link) return;
    if (isGone) link?.move(this.place);
    else if (latest && !link?.place) this.joinClass(latest.position);
  }

  /** @param {Place} place */
  joinClass({ moment, step, changes }) {
    const index = this.player.deck.moments.findIndex(({ id }) => id === moment);
    this.player.go({ index, step, changes }, { afresh: true });
    this.state.link?.move(this.place);
  }

  /** Nothing of an own lecture goes into a room before the lecturer agrees. @param {Held} [toClose] */
  ask(toClose) {
    return this.contents.source ? this.show("consent", { toClose }) : this.open(toClose);
  }

  /** @param {Held} [toClose] A room whose phones come along. */
  async open(toClose) {
    const { contents, place } = this;
    if (this.isOpening) return;
    this.isOpening = true;
    const [{ lecture, edition }, { title }] = [contents, this.player.deck];
    this.show("checking");
    const barred = await troubleWithHost();
    const reply = barred ? null : await openRoom(contents, place);
    const trouble = barred ?? troubleIn(reply);
    this.isOpening = false;
    if (trouble) return this.show("failure", { trouble });
    const { code, key } = reply;
    const room = { code, key, lecture, edition, title, opened: Date.now(), closed: false };
    holdRoom(room);
    markDriven(room);
    this.refresh(true);
    if (this.panel === "checking" && this.state.link) this.show("invitation");
    if (!toClose) return;
    // If this fails, the new code is on screen and the old room is still under Earlier rooms.
    const closed = await send(`${toClose.code}/close`, { key: toClose.key, onward: code });
    if (!troubleIn(closed)) amendRoom(toClose, { closed: true });
  }

  /** @param {"reset" | "results" | "close"} name @param {RoomLink} link @param {Window} asking */
  async act(name, link, asking) {
    const trouble = await (name === "results" ? this.saveResults(link.room) : this[name](link, asking));
    if (trouble) asking.alert(this.say(trouble));
  }

  /** In the second vote only that one is forgotten. @param {RoomLink} link @param {Window} asking */
  async reset(link, asking) {
    const { player } = this;
    const round = roundOf(player.step);
    const moment = player.moment.id;
    if (!asking.confirm(this.say(`lecturer.sure_to_reset.${round}`))) return;
    const trouble = troubleIn(await link.call("reset", { moment, round }));
    if (trouble || moment !== player.moment.id) return trouble;
    this.hide("invitation");
    player.goToPhase(round ? "revote" : "vote");
  }

  /** @param {RoomLink} link @param {Window} asking */
  async close(link, asking) {
    if (!asking.confirm(this.say("lecturer.sure_to_close"))) return;
    const trouble = troubleIn(await link.call("close"));
    if (!trouble && asking === window) this.show("earlier");
    return trouble;
  }

  /** @param {Held} held @returns {Promise<string | undefined>} Any trouble. */
  async saveResults({ code, key }) {
    const reply = await send(`${code}/results`, { key, lang: this.player.deck.language });
    if (!troubleIn(reply)) download(new Blob([reply.csv], { type: "text/csv" }), `room-${code}.csv`);
    return troubleIn(reply);
  }

  /** @param {Held} held */
  carryOn(held) {
    this.hide("earlier");
    markDriven(held);
    this.refresh();
  }

  /** @param {Held} held */
  async saveEarlier(held) {
    const trouble = await this.saveResults(held);
    if (trouble === GONE && held.closed) forgetRoom(held);
    this.report(trouble === GONE ? "lecturer.gone" : trouble);
  }

  /** @param {Held} held */
  async deleteEarlier(held) {
    if (!confirm(this.say("lecturer.sure_to_delete", { code: spaced(held.code) }))) return;
    // The tab that drives it may learn that it is gone before this one does.
    amendRoom(held, { unwanted: true });
    const trouble = troubleIn(await send(`${held.code}/delete`, { key: held.key }));
    if (!trouble || trouble === GONE) forgetRoom(held);
    this.refresh();
    this.report(trouble === GONE ? undefined : trouble);
  }

  /** Above the earlier rooms, which may be many. @param {string | undefined} trouble */
  report(trouble) {
    if (this.panel !== "earlier") return;
    this.update({ trouble });
    if (trouble) this.panelNode.firstElementChild?.scrollIntoView({ block: "nearest" });
  }
}

/** The round whose answers count at this step. @param {Step} step */
function roundOf({ phase }) {
  return phase === "revote" ? 1 : 0;
}
