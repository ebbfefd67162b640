// Why a deal ended as it did, and who paid what under which rule.

import { box, classes, h } from "../dom.js";
import { say, tokens, variant } from "../words.js";
import { card } from "./cards.js";
import { allPiles, worth } from "./race.js";

/** @type {Record<string, [number, string]>} */
const RULES = {
  made: [23, "settlement.made"],
  failed: [24, "settlement.failed"],
  walkover: [13, "exchange.walkover"],
  redeal: [12, "exchange.force"],
};

/** @param {Pick<Showdown, "race" | "declarer" | "contract" | "result">} showdown @param {string[]} names */
export function verdict({ race, declarer, contract, result }, names) {
  const values = { name: declarer === null ? "" : names[declarer], contract };
  return say(`verdict.${race?.verdict ?? result}`, values);
}

/** The two combinations, with the one that wins marked. @param {Race} race @param {number} declarer @param {string[]} names */
export function laidDown(race, declarer, names) {
  /** @param {string} name @param {string[][]} groups @param {Combination | null} best @param {boolean} wins */
  const row = (name, groups, best, wins) =>
    box(
      classes({ laid: true, wins }),
      box(
        "row",
        h("b", { class: "name" }, name),
        h("span", { class: "muted" }, best ? worth(best) : say("race.not_made")),
      ),
      box(
        "groups",
        groups.map((group) =>
          box(
            "fan",
            group.map((each) => card(each)),
          ),
        ),
      ),
    );
  const nearest = race.nearest.length ? [race.nearest] : [];
  return [
    row(
      `★ ${names[declarer]}`,
      race.laid.length ? race.laid : nearest,
      race.declarers,
      race.verdict === "made",
    ),
    race.rival !== null &&
      race.rivals &&
      row(names[race.rival], [race.rivals.cards], race.rivals, race.verdict === "beaten"),
  ];
}

/** @param {Showdown} showdown @param {string[]} names @param {Rules} rules */
export function showdownReport(showdown, names, rules) {
  const { race, declarer, payments, result, piles } = showdown;
  const [number, key] = RULES[result];
  const takers = [...piles.keys()].filter((seat) => piles[seat].length || seat === declarer);
  return [
    h("p", { class: "verdict" }, verdict(showdown, names)),
    race && declarer !== null && laidDown(race, declarer, names),
    h(
      "ul",
      { class: "payments" },
      paymentLines(payments, names),
      showdown.pot > 0 && h("li", {}, say("pay.pot_stays", { tokens: tokens(showdown.pot) })),
    ),
    h(
      "p",
      { class: "muted rule" },
      say("table.rule", { number }),
      " ",
      variant(`rulebook.${key}`, rules),
    ),
    race &&
      h(
        "details",
        {},
        h("summary", {}, say("table.piles")),
        allPiles(showdown, takers, names, rules),
      ),
  ];
}

/** Equal payments share a line. @param {Showdown["payments"]} payments @param {string[]} names */
function paymentLines(payments, names) {
  const fromPot = payments.filter(({ payer }) => payer === null);
  const between = payments.filter(({ payer }) => payer !== null);
  /** @param {(number | null)[]} seats */
  const list = (seats) =>
    [...new Set(seats)].map((seat) => (seat === null ? say("pot") : names[seat])).join(", ");
  return [fromPot, between]
    .filter((group) => group.length)
    .map((group) => {
      const n = group[0].tokens;
      const way = `${list(group.map(({ payer }) => payer))} → ${list(group.map(({ payee }) => payee))}`;
      return h(
        "li",
        {},
        h("span", {}, way),
        h("b", {}, group.length > 1 ? say("table.each", { n }) : tokens(n)),
      );
    });
}
