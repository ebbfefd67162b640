// A table's screen: its lines to the server, the seats of this device, and what they may do.

import { request } from "../api.js";
import { box, fill, find, h } from "../dom.js";
import { Link } from "../link.js";
import { forget, keysFor, noteVisit, settings } from "../memory.js";
import { announce, toast } from "../parts/dialog.js";
import { Felt } from "../parts/felt.js";
import { page, refresh } from "../parts/forms.js";
import { namesOf, peopleAt } from "../parts/people.js";
import { callPlayer } from "../sound.js";
import { explain, isCard, say } from "../words.js";
import { Board } from "./board.js";
import { showReaction } from "./company.js";
import { Director } from "./director.js";
import { followRematch } from "./ending.js";
import { reopenWifi } from "./invite.js";
import { Lobby } from "./lobby.js";
import { autoPlayDelay, noteThought, plainlyForced } from "./pace.js";

export class Table {
  root = box("table-screen", h("p", { class: "page muted" }, say("page.loading")));
  felt = new Felt();
  director = new Director(this);
  closed = false;
  /** @type {Scene | null} */ scene = null;
  /** The revision at which this device last sent a move. */ sent = -1;
  /** Who holds a shared device. @type {number | null} */ holder = null;
  /** The contract tapped once. @type {string | null} */ selected = null;
  /** @type {Hint | null} */ hint = null;
  #board = new Board(this);
  #lobby = new Lobby(this);
  #turn = { revision: -1, since: 0, timer: 0 };
  #called = -1;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    const keys = keysFor(id);
    this.links = (keys.length ? keys : [null]).map((key) => new Link(id, key, this));
  }

  close() {
    this.closed = true;
    clearTimeout(this.#turn.timer);
    this.#board.close();
    this.links.forEach((link) => link.close());
  }

  /** The seats of this device. */
  get seats() {
    return this.links.flatMap((link) => link.latest?.view.seat ?? []);
  }

  /** @param {number | null} seat */
  linkOf(seat) {
    return this.links.find((link) => seat !== null && link.latest?.view.seat === seat);
  }

  /** The view of the local player whose turn it is, once the screen has caught up with it. */
  get mover() {
    const { scene } = this;
    const latest = scene && this.linkOf(scene.turn)?.latest;
    const ready = latest && latest.revision === scene.revision && this.sent !== scene.revision;
    return ready && !this.director.busy ? latest.view : null;
  }

  /** The view whose hand is on the screen. @returns {View | null} */
  get own() {
    if (this.links.length > 1) return this.mover?.seat === this.holder ? this.mover : null;
    return this.scene?.seat == null ? null : this.scene;
  }

  /** @param {Message} message @param {Link} link */
  heard(message, link) {
    const { view, events, revision } = message;
    if (link.key && view.seat === null && !view.queued)
      return this.shutOut({ code: "wrong_key" }, link);
    const myTurn = this.links.some((each) => each.latest?.view.legal.length);
    document.title = (myTurn ? `● ${say("table.your_turn")} · ` : "") + say("title");
    if (link !== this.links[0]) return this.draw();
    const seat = view.seat;
    if (link.key) {
      const names = namesOf(view.players).filter((_, at) => !view.players[at].free);
      noteVisit(this.id, {
        names,
        over: view.phase === "over",
        gain: seat === null ? 0 : view.tokens[seat] - view.setup.tokens,
      });
    }
    const reaction = events.find((event) => event.type === "reaction");
    if (reaction) return showReaction(this, reaction);
    if (view.rematch) followRematch(this, view.rematch);
    // Somebody who is reading the last showdown has to know that the others wait for him.
    if (view.legal.length && document.querySelector("dialog.showdown")) this.#call(view, revision);
    this.director.add(message);
  }

  /** @param {Problem} problem */
  refused(problem) {
    if (problem.code !== "stale_revision") toast(explain(problem));
    this.#takeBack();
  }

  /** @param {Problem} problem @param {Link} link */
  shutOut(problem, link) {
    if (problem.code === "wrong_key") {
      forget(this.id, link.key);
      refresh();
      return toast(explain(problem));
    }
    if (problem.code === "no_table") forget(this.id);
    this.close();
    fill(
      this.root,
      page(
        say("title"),
        h("p", { role: "alert" }, explain(problem)),
        h("a", { class: "button primary", href: "#/" }, say("page.home")),
      ),
    );
  }

  lineChanged() {
    if (this.closed) return;
    if (!this.scene && !this.links[0].online)
      fill(this.root, page(say("title"), h("p", {}, say("error.offline"))));
    if (this.links[0].online) reopenWifi();
    this.#takeBack();
  }

  /** A move that may not have arrived is shown as not made, until the server says otherwise. */
  #takeBack() {
    const { latest } = this.links[0];
    if (latest?.revision === this.sent) {
      this.sent = -1;
      this.#turn.revision = -1;
      this.director.add({ ...latest, events: [] });
    }
    this.draw();
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.revision !== this.scene?.revision) this.selected = this.hint = null;
    if (scene.turn !== this.holder && scene.turn !== null) this.holder = null;
    this.scene = scene;
    this.draw();
  }

  draw() {
    const { scene } = this;
    if (!scene || this.closed) return;
    const inLobby = scene.phase === "waiting";
    fill(this.root, inLobby ? this.#lobby.root : this.#board.root, inLobby);
    (inLobby ? this.#lobby : this.#board).draw(scene);
    if (this.mover) this.#beginTurn(this.mover, scene.revision);
  }

  /** @param {View} view @param {number} revision */
  #beginTurn(view, revision) {
    const automatic = settings.autoPlay && (view.decided !== null || view.legal.length === 1);
    const unseen = automatic && plainlyForced(view);
    if (!unseen) this.#call(view, revision);
    if (this.#turn.revision === revision || !(this.own || unseen) || !this.links[0].online) return;
    // A card that plays itself would pass for its owner's return.
    if (automatic && view.players[view.seat ?? 0].stand_in) return;
    clearTimeout(this.#turn.timer);
    this.#turn = { revision, since: performance.now(), timer: 0 };
    if (automatic) {
      const play = () =>
        this.mover
          ? this.scene?.revision === revision && this.move(view.legal[0], true)
          : (this.#turn.revision = -1);
      this.#turn.timer = setTimeout(play, this.director.skipping ? 0 : autoPlayDelay(view));
    } else if (!document.querySelector("dialog") && document.body.matches(".keyboard")) {
      find(this.root, view.advice ?? view.legal[0])?.focus();
    }
  }

  /** @param {View} view @param {number} revision */
  #call(view, revision) {
    if (this.#called === revision) return;
    this.#called = revision;
    announce(say("table.your_turn"));
    if (peopleAt(view.players) > 1 || document.hidden) callPlayer();
  }

  /** @param {string} move */
  move(move, automatic = false) {
    const { scene, mover } = this;
    if (!mover && scene?.decided) return; // the cards are playing themselves
    if (!scene || mover?.seat == null)
      return toast(say(scene?.phase === "play" ? "error.not_your_turn" : "table.not_yet"));
    if (!mover.legal.includes(move)) {
      return toast(mover.objections[move] ? explain(mover.objections[move]) : say("table.not_yet"));
    }
    if (!automatic && isCard(move) && mover.legal.length > 1)
      noteThought(performance.now() - this.#turn.since);
    clearTimeout(this.#turn.timer);
    this.sent = scene.revision;
    this.linkOf(mover.seat)?.move(move, scene.revision);
    this.director.anticipate(scene, { seat: mover.seat, move });
    this.draw();
  }

  /** @param {string} action @param {object} more @param {Link} link */
  act(
    action,
    more = {},
    link = this.links.find(({ latest }) => latest?.view.players[latest.view.seat ?? -1]?.host) ??
      this.links[0],
  ) {
    return request(`tables/${this.id}/actions`, { action, ...more }, link.key);
  }

  /** @param {View} view */
  mayHost(view) {
    return this.seats.some((seat) => view.host_gone || view.players[seat]?.host);
  }

  async askHint() {
    const link = this.linkOf(this.mover?.seat ?? null);
    /** @type {Hint | undefined} */
    const hint = link && (await request(`tables/${this.id}/hint`, undefined, link.key, 30_000));
    if (!hint || hint.revision !== this.scene?.revision) return;
    this.hint = hint;
    this.draw();
  }

  /** The finished deals, as a file. */
  async record() {
    const record = await request(`tables/${this.id}/record?lang=${settings.language}`);
    return new Blob([JSON.stringify(record), "\n"], { type: "application/json" });
  }
}
