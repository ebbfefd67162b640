// A table's score sheet, and the way from it to the finished deals and the record.

import { dialog } from "../../components/dialog.js";
import { lookBack } from "../../components/lookback.js";
import { dealtTo, namesAt } from "../../components/people.js";
import { scoreSheet } from "../../components/sheet.js";
import { box, button, h, offerFile } from "../../dom.js";
import { settings } from "../../state/storage.js";
import { patiently, request } from "../../transport/api.js";
import { say } from "../../words.js";
import { practise } from "../start.js";

/** @typedef {import("../../state/table.js").Table} Table */

/** @param {Table} table @param {TableView} view @returns {NamedSheet} */
function sheetOf(table, view) {
  const { rules, setup, deals, tokens, winners } = view;
  /** @param {number} line */
  const playersAt = (line) => namesAt(view, line, table.yourName);
  return {
    players: playersAt(Infinity),
    playersAt,
    rules,
    start: setup.tokens,
    deals,
    tokens,
    winners,
  };
}

/** @param {Table} table @param {Scene} scene @returns {Archive} */
export const archiveOf = (table, scene) => ({
  sheet: sheetOf(table, scene),
  bots: (line) => dealtTo(scene, line).map(({ name }) => !name),
  deal: (number) => patiently(`tables/${table.id}/deals/${number}`),
  // Nobody should be tempted away from a match that is still going on.
  practise:
    scene.phase === "over" && table.seats.length > 0 && !scene.setup.lesson
      ? (line, seat, move) => practise(table.id, line, seat, move)
      : undefined,
});

/** @param {Table} table @param {Scene} scene */
export const tableSheet = (table, scene) =>
  scoreSheet(sheetOf(table, scene), (line) =>
    lookBack(archiveOf(table, scene), line, scene.seat ?? 0),
  );

/** @param {Table} table */
export function openSheet(table) {
  const { scene } = table;
  if (!scene) return;
  const download = async () => {
    const record = await request(`tables/${table.id}/record?lang=${settings.language}`);
    offerFile(`vinegret-${table.id.slice(0, 6)}.json`, record);
  };
  const hashes = [scene.seed_hash, scene.next_seed_hash].map((hash) => h("code", {}, hash));
  dialog(say("sheet.title"), [
    tableSheet(table, scene),
    scene.deals.length > 0 && [
      h("p", { class: "muted" }, say("sheet.tap")),
      button(say("sheet.download"), download, { "data-id": "download" }),
    ],
    scene.seed_hash &&
      h(
        "details",
        {},
        h("summary", {}, say("sheet.fair")),
        box("stack", h("p", { class: "muted" }, say("sheet.fair_about")), hashes),
      ),
  ]);
}
