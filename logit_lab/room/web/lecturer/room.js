// @ts-check
// A live room in the lecture's page: its buttons, its corner of the slide, and its answers for the player.
/** @import { Step } from "../../../lecture/web/position.js" */
/** @import { Poll } from "../../../lecture/web/slide.js" */
/** @import { LecturePage } from "../../../lecture/web/page.js" */
/** @import { Place } from "./link.js" */
/** @import { Held } from "./keys.js" */
import { atStep } from "../../../lecture/web/position.js";
import { element, sum } from "../../../web/dom.js";
import { alerts, button, saying } from "../../../web/widgets.js";
import { earlierRooms, saveResults } from "./earlier.js";
import { consent, Invitation, warningsOf } from "./invitation.js";
import { amendRoom, drivenRoom, forgetRoom, heldRooms, holdRoom, markDriven } from "./keys.js";
import { openRoom, RoomLink, roomUrl, send, troubleIn, troubleWithHost } from "./link.js";

export class Room {
  /** @type {RoomLink | undefined} To the room that this tab drives, while its lecture is on screen. */
  link;
  /** @type {Invitation | undefined} */
  invitation;
  /** @type {HTMLElement} */
  tools = element("div");
  /** The moment and step that were last on screen. */
  stood = "";
  labelled = "";
  isOpening = false;

  /** @param {LecturePage} page */
  constructor(page) {
    this.page = page;
    this.player = page.player;
    this.player.styleSheet.append(page.bundle.sources["room/web/lecturer/room.css"]);
    this.player.tools.append(this.tools);
    this.player.poll = (id, step) => this.poll(id, step);
    this.player.onMove(() => this.sync());
    const { signal } = page.closing;
    signal.addEventListener("abort", () => this.link?.stop());
    // Another tab may have deleted the room.
    addEventListener("storage", () => this.sync(), { signal });
    // After a reload the address is where the class should be, even if the room missed the last steps.
    this.sync(Boolean(page.opened.address.moment));
  }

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

  /** Whether a room is of the lecture on screen. If that is only a guess, the server refuses a wrong one. @param {Held} room */
  suits({ edition, lecture }) {
    return edition ? edition === this.page.opened.edition : lecture === this.page.opened.name;
  }

  /** @param {string} id @param {Step} step @returns {Poll | undefined} */
  poll(id, step) {
    if (this.link?.contents.edition !== this.page.opened.edition) return undefined;
    const { rounds = [], lines = [] } = this.link.tallies.get(id) ?? {};
    const answered = lines.length + sum(rounds[roundOf(step)] ?? []);
    return { joined: this.link.latest?.joined ?? 0, answered, rounds, lines };
  }

  /**
   * After every move, which may also be to another lecture or language.
   * @param {boolean} leads Whether a room that is taken up now comes here. If not, the projector goes to the class.
   */
  sync(leads = false) {
    const [held, { place }] = [drivenRoom(), this];
    const wanted = held && this.suits(held) ? held : undefined;
    const stands = `${place.moment} ${place.step}`;
    const hasStepped = stands !== this.stood;
    this.stood = stands;
    if (wanted?.key === this.link?.room.key) {
      // The presenter's window cannot close a dialog on the projector.
      if (hasStepped) this.invitation?.close();
      if (hasStepped || this.link?.place) this.link?.move(place);
      return this.draw();
    }
    this.link?.stop();
    this.invitation?.close();
    this.link = wanted && new RoomLink(wanted, this.contents, () => this.heard());
    this.invitation = wanted && new Invitation(this, wanted, roomUrl(wanted.code));
    if (leads) this.link?.move(place);
    this.draw();
    this.player.draw();
  }

  heard() {
    const [held, { link, player }] = [drivenRoom(), this];
    const [latest, isGone] = [link?.latest, link?.trouble === "refused.no_room"];
    if (held && latest && (latest.closed || latest.edition !== held.edition))
      amendRoom(held, { closed: latest.closed, edition: latest.edition });
    if (held?.unwanted && isGone) forgetRoom(held);
    this.sync();
    if (link !== this.link) return;
    if (isGone) link?.move(this.place);
    else if (latest && !link?.place) this.joinClass(latest.position);
    player.draw();
  }

  /** @param {Place} place */
  joinClass({ moment, step, changes }) {
    const index = this.player.deck.moments.findIndex(({ id }) => id === moment);
    this.player.go({ index, step, changes }, { afresh: true });
    this.link?.move(this.place);
  }

  get warnings() {
    return warningsOf(this.link, this.page.isServerAway).map((key) => this.say(key));
  }

  draw() {
    const [held, { player, say, link, warnings }] = [drivenRoom(), this];
    player.presenter.warn(warnings);
    // The class sees a warning only if the lecturer has no other place to see it.
    const inSight = player.presenter.isOpen ? "" : (warnings[0] ?? "");
    this.invitation?.draw(inSight);

    // Buttons that are replaced lose a click that is under way.
    const hasEarlier = heldRooms().length > 0;
    const hasVote = player.moment.steps.some(({ phase }) => phase === "vote");
    const { language } = player.deck;
    const state = JSON.stringify([held?.code, Boolean(link) || inSight, language, hasEarlier, hasVote]);
    if (state === this.labelled) return;
    this.labelled = state;
    const earlier = hasEarlier ? [button(say("lecturer.earlier"), () => earlierRooms(this))] : [];
    if (link) this.tools.replaceChildren(button(say("lecturer.room"), () => this.invitation?.show()));
    else
      this.tools.replaceChildren(
        button(say("lecturer.open"), () => this.ask()),
        ...earlier,
      );
    const inviting = link ? [button(say("lecturer.show_code"), () => this.invitation?.toggle())] : [];
    player.presenterTools.replaceChildren(...inviting, ...this.actions());
    if (link) return;
    player.corner.replaceChildren(
      ...(held ? [this.offerToBring(held)] : []),
      ...(inSight ? [element("small", { class: "trouble", role: "status" }, inSight)] : []),
    );
  }

  /** @param {Held} behind The room of another lecture, or of another edition of this one. */
  offerToBring(behind) {
    const bring = button(this.say("lecturer.bring"), () => this.ask(behind));
    return element("small", { class: "elsewhere" }, this.say("lecturer.other_lecture"), bring);
  }

  /** They ask and report in the window that they are in, which may be the presenter's. */
  actions() {
    const { say, link, player } = this;
    if (!link) return [];
    /** @param {string} name @param {(asking: Window) => Promise<string | undefined>} act Gives any trouble. */
    const action = (name, act) => {
      const node = button(say(`lecturer.${name}`), async () => {
        const asking = node.ownerDocument.defaultView ?? window;
        const trouble = await act(asking);
        if (trouble) asking.alert(say(trouble));
      });
      return node;
    };
    const hasVote = player.moment.steps.some(({ phase }) => phase === "vote");
    return [
      ...(hasVote ? [action("reset", (asking) => this.resetVote(link, asking))] : []),
      action("results", () => saveResults(link.room, player.deck.language)),
      action("close", (asking) => this.close(link, asking)),
    ];
  }

  /** Nothing of an own lecture goes into a room before the lecturer agrees. @param {Held} [behind] */
  ask(behind) {
    const { player, say } = this;
    if (!this.contents.source) return this.open(behind);
    const answer = (/** @type {boolean} */ agrees) => (agrees ? this.open(behind) : asking.close());
    const asking = player.dialog(say("lecturer.consent.title"), ...consent(say, answer));
  }

  /** @param {Held} [behind] A room to close, whose phones come along. */
  async open(behind) {
    const { player, say, contents, place } = this;
    if (this.isOpening) return;
    this.isOpening = true;
    const [{ lecture, edition }, { title }] = [contents, player.deck];
    const waiting = player.dialog(
      say("lecturer.room"),
      element("p", { role: "status" }, say("lecturer.checking")),
    );
    const barred = await troubleWithHost();
    const reply = barred ? null : await openRoom(contents, place);
    const trouble = barred ?? troubleIn(reply);
    this.isOpening = false;
    if (trouble) return void player.dialog(say("lecturer.room"), alerts([say(trouble)]));
    const { code, key } = reply;
    const room = { code, key, lecture, edition, title, opened: Date.now(), closed: false };
    holdRoom(room);
    this.drive(room, true);
    if (waiting.open) this.invitation?.show();
    if (!behind) return;
    // If this fails, the new code is on screen and the old room is still under Earlier rooms.
    const closed = await send(`${behind.code}/close`, { key: behind.key, onward: code });
    if (!troubleIn(closed)) amendRoom(behind, { closed: true });
  }

  /** @param {Held} room @param {boolean} leads See `sync`. */
  drive(room, leads) {
    markDriven(room);
    this.sync(leads);
  }

  /** In the second vote only that one is forgotten. @param {RoomLink} link @param {Window} asking */
  async resetVote(link, asking) {
    const { player } = this;
    const round = roundOf(player.step);
    const moment = player.moment.id;
    if (!asking.confirm(this.say(`lecturer.sure_to_reset.${round}`))) return;
    const trouble = troubleIn(await link.call("reset", { moment, round }));
    const step = player.moment.steps.findIndex(({ phase }) => phase === (round ? "revote" : "vote"));
    if (trouble || moment !== player.moment.id) return trouble;
    this.invitation?.close();
    player.go(atStep(player.deck, player.position, step, player.viewer.clockKey));
  }

  /** @param {RoomLink} link @param {Window} asking */
  async close(link, asking) {
    if (!asking.confirm(this.say("lecturer.sure_to_close"))) return;
    const trouble = troubleIn(await link.call("close"));
    if (!trouble && asking === window) earlierRooms(this);
    return trouble;
  }
}

/** The round whose answers count at this step. @param {Step} step */
function roundOf({ phase }) {
  return phase === "revote" ? 1 : 0;
}
