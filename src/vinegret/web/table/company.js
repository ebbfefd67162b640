// People who come and go: who is here, stand-ins, the host's controls, and reactions.

import { request } from "../api.js";
import { box, button, h } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { announce, confirmed, dialog, toast } from "../parts/dialog.js";
import { nameForm, refresh } from "../parts/forms.js";
import { avatar, namesOf } from "../parts/people.js";
import { sit } from "../screens/start.js";
import { say } from "../words.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {View} view @param {number} seat */
export function noteOn({ players, connected, missed }, seat) {
  if (players[seat].stand_in) return say("company.bot_plays");
  return missed.includes(seat) && !connected[seat] ? say("company.away") : undefined;
}

/** What needs attention, and the state that it depends on. @param {Table} table @param {Scene} scene @returns {[Child, unknown]} */
export function banner(table, scene) {
  const view = table.links[0].latest?.view ?? scene;
  const { players, turn, missed, queued } = view;
  /** @param {string} text @param {string} [label] @param {() => unknown} [action] @returns {[Child, unknown]} */
  const line = (text, label, action) => [
    [h("span", {}, text), label && action && button(label, action, { "data-id": "banner" })],
    text,
  ];
  if (table.links.some((link) => !link.online)) return line(say("error.offline"));
  if (!table.seats.length) {
    const free = view.phase !== "over" && players.some((player) => player.free);
    if (queued && free)
      return line(say("company.seat_free"), say("lobby.sit"), () => table.act("sit"));
    if (queued) return line(say("company.queued"));
    const room =
      players.filter((player) => player.name).length + view.latecomers.length < 5 && !view.rematch;
    if (!free && !room) return line(say("company.watching"));
    return line(
      say(free ? "company.seat_free" : view.phase === "over" ? "company.over" : "company.full"),
      say(free ? "lobby.sit" : "company.queue"),
      () => askName(table, free ? "join" : "queue"),
    );
  }
  if (view.phase === "over") return [null, null];
  const replaced = table.seats.find((seat) => players[seat].stand_in);
  if (replaced !== undefined)
    return line(say("company.replaced"), say("company.back"), () =>
      table.act("back", {}, table.linkOf(replaced)),
    );
  if (
    turn !== null &&
    missed.includes(turn) &&
    !players[turn].stand_in &&
    !table.seats.includes(turn)
  ) {
    const text = say(view.connected[turn] ? "company.slow" : "company.gone", {
      name: namesOf(players)[turn],
    });
    return line(text, say("company.stand_in"), () => table.act("stand_in", { seat: turn }));
  }
  return [null, null];
}

/** @param {Table} table @param {"join" | "queue"} way */
export function askName(table, way) {
  const own = !table.seats.length;
  const join = nameForm(say("lobby.sit"), own ? settings.name : "", async (name) => {
    await sit(table.id, name, way);
    if (own) changeSettings({ name });
    refresh();
  });
  dialog(say(way === "queue" ? "company.queue" : own ? "lobby.sit" : "lobby.here"), join);
}

/** Everybody at the table, with what the host may do about each. @param {Table} table @param {View} view */
export function seatList(table, view, done = () => {}) {
  const names = namesOf(view.players);
  const waiting = view.phase === "waiting";
  const rows = view.players.map((player, seat) => {
    const { kind, free, host } = player;
    const mine = table.seats.includes(seat);
    const name = free ? say("lobby.free") : names[seat];
    const about =
      kind === "human"
        ? [mine && say("company.you"), host && say("company.host"), noteOn(view, seat)]
        : [say(`kind.${kind}`)];
    /** @param {"bot" | "free"} action */
    const control = (action) => {
      const label = say(`company.${action}`);
      const act = async () => {
        if (player.name && !(await confirmed(say("company.sure", { name }), label))) return;
        await table.act(action, { seat });
        done();
      };
      return button(label, act, { "data-id": `${action}-${seat}` });
    };
    const controls = table.mayHost(view) &&
      !mine &&
      view.phase !== "over" && [
        (free || (kind === "human" && !waiting)) && control("bot"),
        !free && control("free"),
      ];
    return box(
      `row player ${free ? "out" : ""}`,
      avatar(seat, free ? "?" : name, kind !== "human"),
      box(
        "who",
        h("span", { class: "name" }, name),
        h("small", { class: "muted" }, about.filter(Boolean).join(" · ")),
      ),
      controls,
    );
  });
  const queue =
    view.latecomers.length > 0 &&
    h("p", { class: "muted" }, say("company.latecomers", { names: view.latecomers.join(", ") }));
  return box("players", rows, queue);
}

/** @type {Record<string, string>} */
const REACTIONS = { bravo: "👏", laugh: "😄", wow: "😮", oops: "🙈", think: "🤔", hurry: "⏰" };

/** @param {Table} table */
export function pickReaction(table) {
  const { key } = table.linkOf(table.holder) ?? table.links[0];
  const choices = Object.entries(REACTIONS).map(([reaction, face]) => {
    const send = () => {
      close();
      return request(`tables/${table.id}/reactions`, { reaction }, key);
    };
    return button([face, " ", say(`reaction.${reaction}`)], send, { "data-id": reaction });
  });
  const { close } = dialog(say("company.react"), box("answers pairs", choices));
}

/** @param {Table} table @param {Happening} event */
export function showReaction({ felt, scene }, { seat, reaction }) {
  const words = say(`reaction.${reaction}`);
  const name = scene && namesOf(scene.players)[seat];
  const bubble = box(
    `reaction ${felt.seats[seat].classList[1]}`,
    box("name", name),
    REACTIONS[reaction],
    " ",
    words,
  );
  if (!felt.root.isConnected) return toast(`${name}: ${REACTIONS[reaction]} ${words}`);
  felt.seats[seat].after(bubble);
  announce(`${name}: ${words}`);
  setTimeout(() => bubble.remove(), 3000);
}
