// The ladder of contracts. One tap selects, and another confirms.

import { box, button, classes, h } from "../dom.js";
import { example, smallCards } from "../parts/cards.js";
import { game, moveName, say, tokens, variant } from "../words.js";
import { advised } from "./hand.js";

/** @param {import("./table.js").Table} table @param {View} view */
export function ladder(table, view) {
  /** @param {string} contract */
  const rung = (contract) => {
    const { win, lose } = view.stakes[contract];
    const chance = table.hint?.moves.find((each) => each.move === contract)?.chance;
    const select = () => {
      table.selected = contract;
      table.draw();
    };
    return button(
      [
        h("b", {}, moveName(contract)),
        h(
          "small",
          {},
          h("span", { class: "up" }, `+${win}`),
          " ",
          h("span", { class: "down" }, lose ? `−${lose}` : "0"),
          chance != null && ` ${Math.round(chance * 100)}%`,
        ),
      ],
      select,
      {
        class: classes({ advised: advised(table, contract) }),
        disabled: !view.legal.includes(contract),
        "aria-pressed": `${table.selected === contract}`,
        title: terms(view, contract),
        "data-id": contract,
      },
    );
  };
  return Object.keys(game.prices).map((name) =>
    box("rung", smallCards(example(name, view.rules)), rung(name), rung(`2${name}`)),
  );
}

/** @param {View} view @param {string} contract */
function terms({ stakes }, contract) {
  const { win, lose } = stakes[contract];
  return say("auction.stakes", { win: tokens(win), lose });
}

/** What a contract needs, what it is worth, and where it surprises. @param {View} view @param {string} contract */
export function aboutContract(view, contract) {
  const { rules, stakes } = view;
  const name = contract.replace(/^2/, "");
  const rungs = Object.keys(stakes);
  const below = rungs[rungs.indexOf(contract) - 1];
  const needs = say(name === contract ? "auction.needs" : "auction.needs_two", {
    needs: variant(`needs.${name}`, rules),
  });
  const cheaperFlush = name === "prime" && rules.prime === "one-suit";
  const uneven = below && stakes[below].price >= stakes[contract].price;
  const surprise = cheaperFlush
    ? say("auction.cheaper_flush")
    : uneven && say("auction.uneven", { other: below });
  return [needs, terms(view, contract), surprise].filter(Boolean).join(" ");
}
