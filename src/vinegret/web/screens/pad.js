// The score pad for real cards. The server settles; the pad keeps every step, for undo.

import { Refusal, request } from "../api.js";
import { box, button, classes, fill, h, icon } from "../dom.js";
import { recall, remember } from "../memory.js";
import { confirmed } from "../parts/dialog.js";
import { form, page, termsFields } from "../parts/forms.js";
import { avatar } from "../parts/people.js";
import { scoreSheet } from "../parts/sheet.js";
import { showdownReport } from "../parts/showdown.js";
import { game, moveName, say, tokens } from "../words.js";
import { judge } from "./judge.js";

/**
 * @typedef {{tokens: number[], pot: number, dealer: number, deals_left: number, calls: string[], declarer?: number, contract?: string, made?: boolean}} Asked
 * @typedef {Pick<View, "phase" | "turn" | "tokens" | "pot" | "active" | "legal" | "deals_left" | "winners" | "showdown"> & {dealer: number}} Answer
 * @typedef {{version: 1, names: string[], terms: Terms, steps: {asked: Asked, answer: Answer}[]}} Pad
 */

export function pad() {
  const root = box("stack pad");
  let waiting = false;

  /** @param {Pad | null} kept */
  function show(kept) {
    remember("pad", kept);
    fill(root, kept ? scoring(kept, step, show) : opening(step));
  }

  /** @param {Pad} kept @param {Asked} asked */
  async function step(kept, asked) {
    if (waiting) return;
    waiting = true;
    try {
      const answer = await request("pad", { ...asked, rules: kept.terms.rules });
      show({ ...kept, steps: [...kept.steps, { asked, answer }] });
    } finally {
      waiting = false;
    }
  }

  show(recall("pad", null));
  return page(say("home.pad"), root);
}

/** @param {(kept: Pad, asked: Asked) => Promise<void>} step */
function opening(step) {
  const terms = { rules: { ...game.presets.classic }, rounds: 2, tokens: 100 };
  const inputs = [1, 2, 3, 4, 5].map((number) => {
    const label = say("pad.player", { number });
    return h("input", {
      placeholder: label,
      "aria-label": label,
      maxlength: 40,
      "data-id": `name-${number}`,
    });
  });
  const fields = [
    h("p", {}, say("pad.about")),
    box("panel stack", inputs),
    box("panel stack", termsFields(terms)),
  ];
  const start = () => {
    const names = inputs.map((input) => input.value.trim()).filter(Boolean);
    if (names.length < 2) throw new Refusal({ code: "two_names" });
    const twin = names.find((name, at) => names.indexOf(name) < at);
    if (twin) throw new Refusal({ code: "name_taken", details: { name: twin } });
    const asked = {
      tokens: names.map(() => terms.tokens),
      pot: 0,
      dealer: 0,
      deals_left: terms.rounds * names.length,
      calls: [],
    };
    return step({ version: 1, names, terms, steps: [] }, asked);
  };
  return [
    form(fields, say("setup.start"), start),
    h("a", { class: "button quiet", href: "#/summary" }, say("summary.link")),
  ];
}

/** @param {Pad} kept @param {(kept: Pad, asked: Asked) => Promise<void>} step @param {(kept: Pad | null) => void} show */
function scoring(kept, step, show) {
  const { names, terms, steps } = kept;
  const { asked, answer } = steps[steps.length - 1];
  const { tokens: counts, pot, dealer, deals_left, showdown } = answer;
  const now = showdown ? { tokens: counts, pot, dealer, deals_left, calls: [] } : asked;
  const deals = steps.flatMap((each) => each.answer.showdown ?? []);
  const rows = names.map((name, seat) =>
    box(
      classes({
        "row player": true,
        turn: seat === answer.turn && answer.legal.length,
        out: !answer.active.includes(seat),
      }),
      avatar(seat, name, false),
      h("span", { class: "name" }, name),
      seat === dealer && h("span", { class: "mark dealer" }, say("role.dealer")),
      h("b", {}, counts[seat]),
    ),
  );
  const undo = button(
    [icon("undo"), say("pad.undo")],
    () => show({ ...kept, steps: steps.slice(0, -1) }),
    { disabled: steps.length < 2, "data-id": "undo" },
  );
  const anew = async () => (await confirmed(say("pad.sure"), say("pad.anew"))) && show(null);
  return [
    box(
      "panel players",
      rows,
      box(
        "row player",
        h("i", { class: "token" }),
        h("span", { class: "name" }, say("pot")),
        h("b", {}, pot),
      ),
    ),
    box(
      "panel stack",
      question(kept, now, answer, (change) => step(kept, { ...now, ...change })),
    ),
    box("row even", undo, button(say("pad.anew"), anew)),
    showdown && box("panel stack", showdownReport(showdown, names, terms.rules)),
    deals.length > 0 &&
      scoreSheet({ players: names, rules: terms.rules, start: terms.tokens, deals }, counts),
  ];
}

/** @param {Pad} kept @param {Asked} now @param {Answer} answer @param {(change: Partial<Asked>) => Promise<void>} next */
function question({ names, terms }, now, { phase, turn, legal, active, winners }, next) {
  /** @param {string} text @param {Child} choices */
  const ask = (text, choices, kind = "") => [
    h("h2", { "aria-live": "polite" }, text),
    box(`answers ${kind}`, choices),
  ];
  /** @param {string} id @param {Child} label @param {Partial<Asked>} change */
  const choice = (id, label, change) => button(label, () => next(change), { "data-id": id });
  const { declarer, contract, calls } = now;
  if (phase === "over") {
    return h(
      "h2",
      {},
      say(winners.length > 1 ? "winners" : "winner", {
        name: winners.map((seat) => names[seat]).join(", "),
      }),
    );
  }
  if (legal.length) {
    return ask(
      say("pad.call", { name: names[turn ?? 0] }),
      legal.map((call) => choice(call, moveName(call), { calls: [...calls, call] })),
    );
  }
  if (declarer === undefined) {
    return ask(
      say("pad.declarer"),
      active.map((seat) => choice(`seat-${seat}`, names[seat], { declarer: seat })),
      "pairs",
    );
  }
  if (!contract) {
    const bids = Object.entries(game.prices).flatMap(([name, price]) => [
      { bid: name, price },
      { bid: `2${name}`, price: 2 * price },
    ]);
    const choices = bids.map(({ bid, price }) =>
      choice(bid, [moveName(bid), h("small", {}, tokens(price))], { contract: bid }),
    );
    return ask(say("pad.contract", { name: names[declarer] }), choices, "pairs");
  }
  const judged = () =>
    judge({ names, active, declarer, contract, rules: terms.rules }, (made) => next({ made }));
  return [
    ask(say("pad.result", { name: names[declarer], contract }), [
      choice("made", say("pad.made"), { made: true }),
      choice("failed", say("pad.failed"), { made: false }),
    ]),
    button(say("pad.judge"), judged, { "data-id": "judge" }),
  ];
}
