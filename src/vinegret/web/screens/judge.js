// Tap in the piles from a real table, and the server judges the showdown.

import { request } from "../api.js";
import { box, button, fill, h } from "../dom.js";
import { ranks, smallCards, SUITS } from "../parts/cards.js";
import { dialog } from "../parts/dialog.js";
import { laidDown, verdict } from "../parts/showdown.js";
import { say } from "../words.js";

/**
 * @param {{names: string[], active: number[], declarer: number, contract: string, rules: Rules}} deal
 * @param {(made: boolean) => unknown} settle
 */
export function judge({ names, active, declarer, contract, rules }, settle) {
  /** @type {Map<string, number>} Who has each card. */
  const owners = new Map();
  const [picker, laid, ruling] = [box("stack"), box("stack"), box("stack ruling")];
  let chosen = declarer;
  const piles = () =>
    names.map((_, seat) =>
      [...owners.keys()].filter((name) => owners.get(name) === seat).join(" "),
    );

  /** @param {string} name */
  async function tap(name) {
    if (owners.get(name) === chosen) owners.delete(name);
    else owners.set(name, chosen);
    draw();
    const sent = piles();
    /** @type {{race: Race}} */
    const { race } = await request("judge", { rules, declarer, contract, piles: sent });
    if (`${sent}` !== `${piles()}`) return; // a later tap has its own answer coming
    const accept = () => {
      close();
      return settle(race.verdict === "made");
    };
    fill(laid, laidDown(race, declarer, names));
    fill(ruling, [
      h(
        "p",
        { class: "verdict", role: "status" },
        verdict({ race, declarer, contract, result: "" }, names),
      ),
      button(say("pad.accept"), accept, { class: "primary", "data-id": "accept" }),
    ]);
  }

  function draw() {
    /** @param {number} seat */
    const choose = (seat) => {
      chosen = seat;
      draw();
    };
    const tabs = active.map((seat) =>
      button(
        h("span", { class: "name" }, seat === declarer && "★ ", names[seat]),
        () => choose(seat),
        {
          class: `owner colour-${seat}`,
          "aria-pressed": `${seat === chosen}`,
          "data-id": `owner-${seat}`,
        },
      ),
    );
    const cards = SUITS.flatMap((suit) => ranks(rules).map((rank) => rank + suit)).map((name) => {
      const owner = owners.get(name);
      const attributes = {
        class: owner === undefined ? "" : `owned colour-${owner}`,
        "aria-pressed": `${owner === chosen}`,
        "data-id": name,
      };
      return button(
        [smallCards([name]), owner !== undefined && h("small", {}, [...names[owner]][0])],
        () => tap(name),
        attributes,
      );
    });
    fill(picker, [box("answers", tabs), box("deck", cards)]);
  }

  const { element, close } = dialog(say("pad.judge"), [
    h("p", { class: "muted" }, say("pad.tap_piles")),
    picker,
    laid,
  ]);
  element.append(ruling);
  draw();
}
