import { h, svg } from "../dom.js";
import { say } from "../words.js";

/** A bot has a name in every language. @param {Player[]} players */
export const namesOf = (players) =>
  players.map((player, seat) => player.name ?? say(`bot.${seat}`));

/** @param {Player[]} players */
export const peopleAt = (players) => players.filter((player) => player.kind === "human").length;

/** Bots are the vegetables of the salad. @param {number} seat @param {string} name @param {boolean} isBot */
export function avatar(seat, name, isBot) {
  const face = svg(
    "svg",
    { viewBox: "0 0 40 40" },
    svg("path", { class: "leaf", d: "M20 4C13 3 11-3 12-7c5 1 8 5 8 9 0-4 3-8 8-9 1 4-1 10-8 11" }),
    svg("path", { class: "face", d: "M14 16v3M26 16v3M13 26q7 6 14 0" }),
  );
  return h(
    "span",
    { class: `avatar colour-${seat}`, "aria-hidden": "true" },
    isBot ? face : [...name][0]?.toUpperCase(),
  );
}

/** The two kinds of pass read differently: after a bid, it is a defence. @param {Play[]} history @param {number} at */
export function wordAt(history, at) {
  const { move } = history[at];
  if (move !== "pass") return move;
  return history.slice(0, at).some((play) => isContract(play.move)) ? "defend" : "pass";
}

/** @param {string} move */
export const isContract = (move) => /^2?(point|prime|sequence|tricon|flush|fredon)$/.test(move);
