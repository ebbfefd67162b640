// Steps through the finished deals of a record, with every card open.

import { patiently } from "../api.js";
import { box, button, fill, h, iconButton } from "../dom.js";
import { dealTitle } from "./sheet.js";
import { say } from "../words.js";
import { dialog, toast } from "./dialog.js";
import { Felt, lastMove } from "./felt.js";
import { select } from "./forms.js";
import { allPiles } from "./race.js";
import { showdownReport } from "./showdown.js";

/** @param {Blob} record @param {number} number @param {number} viewer @param {number} start */
export async function lookBack(record, number, viewer = 0, start = 0) {
  /** @type {Retraced} */
  let deal = await patiently(`records?deal=${number}`, record);
  const [felt, caption, details] = [
    new Felt(),
    h("p", { class: "caption", "aria-live": "polite" }),
    box("stack details"),
  ];
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": say("look.move"),
    oninput: () => show(slider.valueAsNumber),
  });

  /** @param {number} wanted */
  function show(wanted) {
    const last = deal.steps.length - 1;
    const at = Math.max(0, Math.min(wanted, last));
    const [step, { players, rules }] = [deal.steps[at], deal];
    const taken = step.events.find((event) => event.type === "trick");
    const trick = taken
      ? { trick: taken.plays.map((play) => play.move), taker: taken.seat, turn: null }
      : {};
    felt.draw(
      { ...step, ...trick },
      players.map((name, seat) => ({ name, hand: step.hands[seat] })),
      viewer,
    );
    Object.assign(slider, { max: last, value: at });
    const takes = taken ? ` · ${say("did.take", { name: players[taken.seat] })}` : "";
    fill(caption, at ? lastMove(step.history, players) + takes : say("look.dealt"));
    fill(
      details,
      at === last
        ? showdownReport(deal.showdown, players, rules)
        : allPiles(step, step.active, players, rules),
    );
  }

  /** @param {number} by */
  const go = (by) => show(slider.valueAsNumber + by);
  const deals = select(
    "deal",
    deal.deals.map((each, at) => [at + 1, dealTitle(each, at)]),
    number,
    async (chosen) => {
      deal = await patiently(`records?deal=${chosen}`, record);
      show(0);
    },
  );
  deals.setAttribute("aria-label", say("sheet.deal"));
  const controls = box(
    "row",
    iconButton("back", say("look.back"), () => go(-1)),
    slider,
    iconButton("next", say("look.next"), () => go(1)),
  );
  const { element } = dialog(
    say("look.title"),
    [box("stack stage", deals, felt.root, caption, controls), details],
    "wide look",
  );
  element.addEventListener("keydown", ({ key, target }) => {
    if (target !== slider && target !== deals) go({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0);
  });
  show(start);
}

export function openRecordButton() {
  const input = h("input", { type: "file", hidden: true, "aria-label": say("home.open") });
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    const record = new Blob([await file.arrayBuffer()]);
    input.value = "";
    /** @type {Sheet} */
    const sheet = await patiently("records", record);
    await (sheet.deals.length ? lookBack(record, 1) : toast(say("look.no_deals")));
  });
  return [button(say("home.open"), () => input.click(), { class: "quiet" }), input];
}
