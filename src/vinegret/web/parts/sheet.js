import { button, classes, h } from "../dom.js";
import { moveName, say, signed } from "../words.js";

/** What a seat won or lost in one deal, stakes included. @param {Pick<Sheet, "deals" | "start">} sheet @param {number} at @param {number} seat */
export const gain = ({ deals, start }, at, seat) =>
  deals[at].tokens[seat] - (deals[at - 1]?.tokens[seat] ?? start);

/** The score sheet, a line for each deal. @param {Sheet} sheet @param {number[]} totals @param {(deal: number) => unknown} [open] */
export function scoreSheet(sheet, totals, open) {
  /** @param {Outcome} deal @param {number} at */
  const line = ({ contract, result, declarer }, at) => {
    const label = outcomeName({ contract, result });
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        open
          ? button(label, () => open(at + 1), { class: "link", "data-id": `deal-${at + 1}` })
          : label,
      ),
      sheet.players.map((_, seat) => {
        const n = gain(sheet, at, seat);
        return h(
          "td",
          { class: classes({ up: n > 0, down: n < 0 }) },
          h(seat === declarer ? "mark" : "span", {}, signed(n)),
        );
      }),
    );
  };
  const heads = sheet.players.map((name) =>
    h("th", { scope: "col", title: name }, h("span", { class: "name" }, name)),
  );
  return h(
    "table",
    { class: classes({ sheet: true, crowded: sheet.players.length > 4 }) },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, say("sheet.deal")), heads)),
    h("tbody", {}, sheet.deals.map(line)),
    h(
      "tfoot",
      {},
      h(
        "tr",
        {},
        h("th", { scope: "row" }, say("sheet.total")),
        totals.map((n) => h("td", {}, `${n}`.replace("-", "−"))),
      ),
    ),
  );
}

/** @param {Pick<Outcome, "contract" | "result">} deal */
const outcomeName = ({ contract, result }) =>
  contract ? moveName(contract) : say(`sheet.${result}`);

/** @param {Outcome} deal @param {number} at */
export const dealTitle = (deal, at) =>
  `${say("look.deal", { number: at + 1 })}: ${outcomeName(deal)}`;
