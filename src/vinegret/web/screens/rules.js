import { box, button, fill, h } from "../dom.js";
import { card, example, smallCards } from "../parts/cards.js";
import { page, rulesFields, rulesName } from "../parts/forms.js";
import { game, moveName, rulebook, say, tokens, variant } from "../words.js";

const SECTIONS = ["goal", "games", "exchange", "auction", "play", "settlement"];

/** The rules in force. @param {Rules} rules @param {(cards: string[]) => Child} picture */
export function rulesText(
  rules,
  picture = (cards) =>
    box(
      "fan",
      cards.map((name) => card(name)),
    ),
) {
  const games = Object.entries(game.prices).map(([name, price]) =>
    box(
      "game",
      picture(example(name, rules)),
      h(
        "p",
        {},
        h("b", {}, moveName(name), " · ", tokens(price)),
        h(
          "span",
          { class: "sentence" },
          variant(`needs.${name}`, rules),
          ". ",
          say(`better.${name}`),
        ),
      ),
    ),
  );
  return SECTIONS.map((section) =>
    h(
      "section",
      { class: "stack" },
      h("h2", {}, say(`section.${section}`)),
      section === "games" && box("games", games),
      rulebook(section, rules).map((text) => h("p", {}, text)),
    ),
  );
}

/** Those last chosen on the rules screen, which the summary prints. @type {Rules | undefined} */
let chosen;

export function rulesScreen() {
  const rules = (chosen ??= { ...game.presets.classic });
  const text = box("stack prose", rulesText(rules));
  const print = h(
    "a",
    { class: "button", href: "#/summary", "data-id": "summary" },
    say("summary.link"),
  );
  return page(
    say("home.rules"),
    text,
    box(
      "panel stack",
      rulesFields(rules, () => fill(text, rulesText(rules))),
    ),
    print,
  );
}

export function summary() {
  const rules = chosen ?? game.presets.classic;
  const pack = h(
    "section",
    { class: "stack" },
    h("h2", {}, say("summary.need")),
    h("p", {}, variant("summary.pack", rules)),
  );
  return page(
    `${say("title")}: ${rulesName(rules)}`,
    button(say("summary.print"), () => print(), { class: "primary no-print" }),
    box("paper", pack, rulesText(rules, smallCards)),
  );
}
