// @ts-check
// A live room in the lecture's page: its buttons, its corner of the slide, and its answers for the player.
/** @import { Step } from "../../lecture/web/position.js" */
/** @import { Poll } from "../../lecture/web/slide.js" */
/** @import { LecturePage } from "./lecture_host.js" */
/** @import { Held } from "./room_memory.js" */
import { atStep } from "../../lecture/web/position.js";
import { alerts, button, saying } from "../../lecture/web/widgets.js";
import { element, sum } from "../../stage/web/dom.js";
import { openRoom, RoomLink, roomUrl, send, troubleIn, troubleWithHost } from "./room_link.js";
import { drivenRoom, heldRooms, holdRoom, markDriven } from "./room_memory.js";
import { earlierRooms, Invitation, saveResults } from "./room_panels.js";

export class Room {
  /** @type {Held | undefined} The room that this tab drives, while its lecture is on screen. */
  held = drivenRoom();
  /** @type {RoomLink | undefined} */
  link;
  /** @type {Invitation | undefined} */
  invitation;
  /** @type {HTMLElement} */
  tools = element("div");
  labelled = "";
  isOpening = false;
  isKept = true;

  /** @param {LecturePage} page */
  constructor(page) {
    this.page = page;
    this.player = page.player;
    this.player.styleSheet.append(page.bundle.sources["dashboard/web/room.css"]);
    this.player.tools.append(this.tools);
    this.player.poll = (id, step) => this.poll(id, step);
    this.player.watchers.add(() => this.sync());
    page.closing.signal.addEventListener("abort", () => this.link?.stop());
    this.sync();
  }

  get say() {
    return saying(this.page.opened.roomWords);
  }

  get contents() {
    return { lecture: this.page.opened.name, source: this.page.source ?? undefined };
  }

  /** @param {string} id @param {Step} step @returns {Poll | undefined} */
  poll(id, step) {
    if (!this.link || this.link.room.lecture !== this.page.opened.name) return undefined;
    const { rounds = [], lines = [] } = this.link.tallies.get(id) ?? {};
    const answered = lines.length + sum(rounds[roundOf(step)] ?? []);
    return { joined: this.link.latest?.joined ?? 0, answered, rounds, lines };
  }

  /** After every move, which may also be to another lecture or language. */
  sync() {
    const { player } = this;
    const wanted = this.held?.lecture === this.page.opened.name ? this.held : undefined;
    if (wanted === this.link?.room) {
      // The presenter's window cannot close a dialog on the projector.
      const { index, step } = this.link?.position ?? player.position;
      if (index !== player.position.index || step !== player.position.step) this.invitation?.close();
      this.link?.move(player.position);
      return this.draw();
    }
    this.link?.stop();
    this.invitation?.close();
    this.link = wanted && new RoomLink(wanted, this.contents, player.position, () => this.heard());
    this.invitation = wanted && new Invitation(this, wanted, roomUrl(wanted.code));
    this.draw();
    player.draw();
  }

  heard() {
    if (this.held && this.link?.latest?.closed) {
      holdRoom({ ...this.held, closed: true });
      this.held = undefined;
      return this.sync();
    }
    this.draw();
    this.player.draw();
  }

  draw() {
    const { player, say, link, held } = this;
    this.invitation?.draw();

    // Buttons that are replaced lose a click that is under way.
    const hasEarlier = heldRooms().length > 0;
    const hasVote = player.moment.steps.some(({ phase }) => phase === "vote");
    const state = JSON.stringify([held?.code, Boolean(link), player.deck.language, hasEarlier, hasVote]);
    if (state === this.labelled) return;
    this.labelled = state;
    const earlier = hasEarlier ? [button(say("lecturer.earlier"), () => earlierRooms(this))] : [];
    if (link) this.tools.replaceChildren(button(say("lecturer.room"), () => this.invitation?.show()));
    else
      this.tools.replaceChildren(
        button(say("lecturer.open"), () => this.open()),
        ...earlier,
      );
    const inviting = link ? [button(say("lecturer.show_code"), () => this.invitation?.toggle())] : [];
    player.presenterTools.replaceChildren(...inviting, ...this.actions());
    if (!link) player.corner.replaceChildren(...(held ? [this.offerToBring(held)] : []));
  }

  /** @param {Held} behind The room of another lecture, or of another version of this one. */
  offerToBring(behind) {
    const bring = button(this.say("lecturer.bring"), () => this.open(behind));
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

  /** @param {Held} [behind] A room to close, whose phones come along. */
  async open(behind) {
    const { player, say } = this;
    if (this.isOpening) return;
    this.isOpening = true;
    const [{ lecture }, { title }] = [this.contents, player.deck];
    const waiting = player.dialog(
      say("lecturer.room"),
      element("p", { role: "status" }, say("lecturer.checking")),
    );
    const barred = await troubleWithHost();
    const reply = barred ? null : await openRoom(this.contents, player.position);
    const trouble = barred ?? troubleIn(reply);
    this.isOpening = false;
    if (trouble) return void player.dialog(say("lecturer.room"), alerts([say(trouble)]));
    this.drive(
      { code: reply.code, key: reply.key, lecture, title, opened: Date.now(), closed: false },
      waiting.open,
    );
    if (!behind) return;
    // If this fails, the new code is on screen and the old room is still under Earlier rooms.
    const closed = await send(`${behind.code}/close`, { key: behind.key, onward: reply.code });
    if (!troubleIn(closed)) holdRoom({ ...behind, closed: true });
  }

  /** @param {Held} room */
  drive(room, invites = true) {
    this.isKept = holdRoom(room);
    markDriven(room);
    this.held = room;
    this.sync();
    if (invites) this.invitation?.show();
  }

  /** In the second vote only that one is forgotten. @param {RoomLink} link @param {Window} asking */
  async resetVote(link, asking) {
    const { player } = this;
    const round = roundOf(player.step);
    const { index } = player.position;
    if (!asking.confirm(this.say(`lecturer.sure_to_reset.${round}`))) return;
    const trouble = troubleIn(await link.call("reset", { index, round }));
    const step = player.moment.steps.findIndex(({ phase }) => phase === (round ? "revote" : "vote"));
    if (trouble || index !== player.position.index) return trouble;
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
