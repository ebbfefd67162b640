// The player's own cards and calls.

import { box, button, classes, h, icon } from "../dom.js";
import { settings } from "../memory.js";
import { card, cardBack } from "../parts/cards.js";
import { dialog } from "../parts/dialog.js";
import { avatar, namesOf } from "../parts/people.js";
import { say, signed, variant } from "../words.js";
import { plainlyForced } from "./pace.js";

/** @typedef {import("./table.js").Table} Table */

/** The coach's figures for a move. @param {Table} table @param {string} move */
export function figures({ hint }, move) {
  const found = hint?.moves.find((each) => each.move === move);
  if (!found) return null;
  const chance = found.chance !== null && h("span", {}, `${Math.round(found.chance * 100)}%`);
  const worth = h(
    "span",
    { class: "count" },
    h("i", { class: "token" }),
    signed(Math.round(found.tokens * 10) / 10),
  );
  return h("span", { class: "figures", title: say("coach.figures") }, chance, worth);
}

/** @param {Table} table @param {string} move */
export const advised = ({ hint, mover }, move) => move === (hint?.move ?? mover?.advice);

/** @param {Table} table @param {Scene} scene */
export function hand(table, scene) {
  const { own, director } = table;
  const mover = own && table.mover;
  const playing = mover?.phase === "play";
  const cards = own?.hand.map((name) => {
    const legal = playing && mover.legal.includes(name);
    const names = classes({
      held: true,
      legal,
      barred: playing && !legal,
      advised: advised(table, name),
    });
    return button([card(name), figures(table, name)], () => table.move(name), {
      class: names,
      "aria-disabled": `${!legal}`,
      "data-id": name,
    });
  });
  /** @param {"undo" | "hint"} id @param {string} label @param {unknown} wanted @param {() => unknown} action */
  const tool = (id, label, wanted, action) =>
    box(
      "tool",
      !!wanted &&
        button([icon(id), h("small", {}, label)], action, { class: "quiet", "data-id": id }),
    );
  const hidden = table.links.length > 1 && scene.phase !== "over" && [cardBack(), cardBack()];
  return [
    tool("undo", say("table.last_trick"), director.lastTrick, () => showLastTrick(table, scene)),
    box(
      "cards",
      own && !own.active.includes(own.seat ?? -1) && own.phase !== "force"
        ? null
        : (cards ?? hidden),
    ),
    tool(
      "hint",
      say("coach.hint"),
      scene.setup.hints && mover && mover.legal.length > 1 && !scene.decided,
      () => table.askHint(),
    ),
  ];
}

/** @param {Table} table @param {Scene} scene */
function showLastTrick({ director: { lastTrick } }, scene) {
  if (!lastTrick) return;
  const names = namesOf(scene.players);
  const cards = lastTrick.plays.map(({ seat, move }) =>
    box(
      classes({ takes: seat === lastTrick.seat }),
      card(move),
      h("small", { class: "name" }, names[seat]),
    ),
  );
  dialog(say("table.last_trick"), [
    box("last-trick", cards),
    h("p", {}, say("did.take", { name: names[lastTrick.seat] })),
  ]);
}

/** @param {Table} table @param {Scene} scene */
export function actions(table, scene) {
  const { own, selected, director } = table;
  const mover = own && table.mover;
  /** @param {string} move @param {string} word @param {string} about */
  const call = (move, word, about, kind = "") =>
    button(
      [h("b", {}, word), figures(table, move) ?? h("small", {}, about)],
      () => table.move(move),
      {
        class: classes({ [`choice ${kind}`]: true, advised: advised(table, move) }),
        "aria-disabled": `${!mover?.legal.includes(move)}`,
        "data-id": move,
      },
    );
  /** @param {string} move @param {number} at */
  const staked = (move, at) =>
    call(move, say(`call.${move}`), variant(`cost.${move}`, scene.rules), at ? "" : "primary");
  if (mover?.phase === "exchange") return ["keep", "swap", "pass"].map(staked);
  if (mover?.phase === "force") return ["force", "redeal"].map(staked);
  if (mover?.phase === "auction") {
    const label = selected ? say("auction.confirm", { contract: selected }) : say("auction.choose");
    return [
      mover.legal.includes("pass") && call("pass", say("call.defend"), say("cost.defend")),
      mover.legal.length > 1 &&
        button(h("b", {}, label), () => selected && table.move(selected), {
          class: "choice primary",
          disabled: !selected,
          "data-id": "confirm",
        }),
    ];
  }
  const out = table.seats.length > 0 && !table.seats.some((seat) => scene.active.includes(seat));
  const botsOnly = scene.active.every((seat) => scene.players[seat].kind !== "human");
  const skip = () => {
    director.skipping = true;
    table.draw();
  };
  return (
    out &&
    botsOnly &&
    scene.active.length > 0 &&
    scene.phase !== "over" &&
    !director.skipping &&
    button(say("table.skip"), skip, { class: "skip", "data-id": "skip" })
  );
}

/** On a shared device, a hand shows only after its owner has taken it. @param {Table} table */
export function cover(table) {
  const { mover } = table;
  if (!mover || mover.seat === null || table.own || (settings.autoPlay && plainlyForced(mover)))
    return null;
  const name = namesOf(mover.players)[mover.seat];
  const reveal = () => {
    table.holder = mover.seat;
    table.draw();
  };
  return [
    box("row", avatar(mover.seat, name, false), h("h2", {}, say("table.pass_to", { name }))),
    button(say("table.reveal"), reveal, { class: "primary", "data-id": "reveal" }),
  ];
}
