// The table's menu, and its score sheet.

import { box, button, h } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { confirmed, dialog, toast } from "../parts/dialog.js";
import { field, languageButton, select, toggle } from "../parts/forms.js";
import { lookBack } from "../parts/lookback.js";
import { namesOf } from "../parts/people.js";
import { scoreSheet } from "../parts/sheet.js";
import { rulesText } from "../screens/rules.js";
import { say } from "../words.js";
import { seatList } from "./company.js";
import { invitation } from "./invite.js";
import { PACES } from "./pace.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {Table} table */
export function openMenu(table) {
  const view = table.links[0].latest?.view;
  if (!view) return;
  /** @param {string} id @param {string} title @param {(close: () => void) => Child} content */
  const item = (id, title, content, kind = "") => {
    const open = () => {
      close();
      const inner = dialog(
        title,
        content(() => inner.close()),
        kind,
      );
    };
    return button(title, open, { "data-id": id });
  };
  /** @param {"sound" | "fourColours" | "autoPlay"} name */
  const switchFor = (name) =>
    field(
      say(`menu.${name}`),
      toggle(name, settings[name], (on) => changeSettings({ [name]: on })),
    );
  const stop = async () => {
    if (!(await confirmed(say("menu.stop_sure"), say("menu.stop")))) return;
    await table.act("last_deal");
    close();
    toast(say("menu.stopping"));
  };
  const key = (table.linkOf(table.holder) ?? (table.links.length === 1 ? table.links[0] : null))
    ?.key;
  const paces = select(
    "pace",
    Object.keys(PACES).map((name) => [name, say(`pace.${name}`)]),
    settings.pace,
    (pace) => changeSettings({ pace }),
  );
  const { close } = dialog(say("menu.title"), [
    box(
      "answers pairs",
      item("rules", say("home.rules"), () => rulesText(view.rules), "wide"),
      item("players", say("setup.players"), (done) => seatList(table, view, done)),
      item("invite", say("invite.title"), () => invitation(`#/t/${table.id}`, say("invite.about"))),
      key &&
        item("device", say("menu.device"), () =>
          invitation(`#/t/${table.id}/${key}`, say("menu.device_about")),
        ),
      table.mayHost(view) &&
        view.deals_left > 1 &&
        button(say("menu.stop"), stop, { "data-id": "stop" }),
      h("a", { class: "button", href: "#/" }, say("page.home")),
    ),
    field(say("menu.pace"), paces),
    switchFor("sound"),
    switchFor("autoPlay"),
    switchFor("fourColours"),
    languageButton(),
    h("p", { class: "muted for-keyboards" }, say("menu.keys")),
  ]);
}

/** @param {View} view @returns {Sheet} */
export const sheetOf = ({ players, rules, setup, deals }) => ({
  players: namesOf(players),
  rules,
  start: setup.tokens,
  deals,
});

/** The score sheet; or with a number, that deal move by move. @param {Table} table @param {number} [deal] */
export async function openSheet(table, deal) {
  const { scene } = table;
  if (!scene) return;
  if (deal) return lookBack(await table.record(), deal, scene.seat ?? 0);
  const download = async () => {
    const href = URL.createObjectURL(await table.record());
    h("a", { href, download: `vinegret-${table.id.slice(0, 6)}.json` }).click();
  };
  const hashes = [scene.seed_hash, scene.next_seed_hash].map((hash) => h("code", {}, hash));
  dialog(say("sheet.title"), [
    scoreSheet(sheetOf(scene), scene.tokens, (number) => openSheet(table, number)),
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
