// The coach's review: the chances through each deal, and the costliest decisions.

import { patiently } from "../api.js";
import { box, button, fill, h, svg } from "../dom.js";
import { dealTitle } from "./sheet.js";
import { explain, say } from "../words.js";
import { dialog } from "./dialog.js";
import { lookBack } from "./lookback.js";

/** @param {Blob} record @param {Outcome[]} deals @param {number} seat */
export async function review(record, deals, seat) {
  const [status, costliest, graphs] = [
    h("p", { class: "muted", role: "status" }),
    box("stack"),
    box("graphs"),
  ];
  const { element } = dialog(say("coach.review"), [status, costliest, graphs], "wide");
  /** @type {(Decision & {deal: number})[]} */
  const slips = [];
  /** @param {Problem} problem */
  const keepWaiting = (problem) => {
    fill(status, explain(problem));
    return element.open;
  };
  for (const [at, outcome] of deals.entries()) {
    if (!element.open) return;
    const deal = at + 1;
    fill(status, say("coach.working", { number: deal, count: deals.length }));
    /** @type {{deals: ReviewedDeal[]}} */
    const {
      deals: [reviewed],
    } = await patiently(`records/review?deal=${deal}&seat=${seat}`, record, keepWaiting);
    slips.push(
      ...reviewed.decisions.filter((each) => each.cost > 0).map((each) => ({ ...each, deal })),
    );
    const title = dealTitle(outcome, at);
    const picture =
      reviewed.chances.length > 1
        ? graph(reviewed)
        : h("span", { class: "muted" }, say("coach.no_play"));
    graphs.append(
      button([h("b", {}, title), picture], () => lookBack(record, deal, seat), { class: "tile" }),
    );
  }
  fill(status, say("coach.fair"));
  graphs.before(h("h3", {}, say("coach.chances")));
  slips.sort((one, other) => other.cost - one.cost);
  fill(costliest, [
    h("h3", {}, say(slips.length ? "coach.costliest" : "coach.flawless")),
    slips
      .slice(0, 4)
      .map(({ deal, move, played, best, cost, reason }) =>
        button(
          [
            h("b", {}, say("coach.slip", { number: deal, move: played, other: best })),
            h("span", {}, say(reason.key, reason.values)),
            h("span", { class: "down" }, say("coach.cost", { cost: Math.round(cost * 10) / 10 })),
          ],
          () => lookBack(record, deal, seat, move - 1),
          { class: "tile" },
        ),
      ),
  ]);
}

/** @param {ReviewedDeal} deal */
function graph({ chances, decisions }) {
  const [first, last] = [chances[0], chances[chances.length - 1]];
  /** @param {{move: number, chance: number}} point */
  const place = ({ move, chance }) => [
    34 + (260 * (move - first.move)) / (last.move - first.move),
    84 - 76 * chance,
  ];
  const line = chances.map(place).join(" ");
  const slips = chances.filter(({ move }) =>
    decisions.some((each) => each.cost > 0 && each.move === move),
  );
  const label = say("coach.graph", {
    from: Math.round(first.chance * 100),
    to: Math.round(last.chance * 100),
  });
  return svg(
    "svg",
    { class: "graph", viewBox: "0 0 300 92", role: "img", "aria-label": label },
    [0, 50, 100].map((share) => [
      svg("path", { class: "grid", d: `M34 ${84 - 0.76 * share}H294` }),
      svg("text", { x: 30, y: 87 - 0.76 * share }, `${share}%`),
    ]),
    svg("polygon", { points: `34,84 ${line} 294,84` }),
    svg("polyline", { points: line }),
    slips.map(place).map(([cx, cy]) => svg("circle", { cx, cy, r: 4 })),
  );
}
