// Before the match: guests sit down, and the host starts.

import { box, button, fill, h } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { dialog } from "../parts/dialog.js";
import { languageButton, nameForm, page, refresh, rulesName } from "../parts/forms.js";
import { rulesText } from "../screens/rules.js";
import { sit } from "../screens/start.js";
import { say, tokens } from "../words.js";
import { askName, seatList } from "./company.js";
import { invitation } from "./invite.js";

export class Lobby {
  #welcome = box("panel stack");
  #seats = box("panel stack");
  root = page(
    say("title"),
    box("corner", languageButton()),
    box("lobby", this.#welcome, this.#seats),
  );
  #role = "";

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { table } = this;
    const { players, setup, rules } = scene;
    const seated = table.seats.length > 0;
    const host = players.find((player) => player.host)?.name;
    const hosting = table.mayHost(scene);
    const role = hosting ? "host" : seated ? "guest" : "stranger";
    if (role !== this.#role)
      fill(this.#welcome, seated ? this.#invite(hosting, rules, host) : this.#join(host));
    this.#role = role;
    const came = players.filter((player) => !player.free).length;
    const start = button(
      came > 1 ? say("lobby.start", { n: came }) : say("lobby.start_alone"),
      () => table.act("start"),
      { class: came > 1 ? "primary" : "", "data-id": "start" },
    );
    const online = table.links[0].online;
    const content = [
      h("h2", {}, say("lobby.title")),
      seatList(table, scene),
      h(
        "p",
        { class: "muted" },
        [rulesName(rules), say("rounds", { n: setup.rounds }), tokens(setup.tokens)].join(" · "),
      ),
      !online && h("p", { class: "problem", role: "alert" }, say("error.offline")),
      hosting && start,
      seated &&
        button(say("lobby.here"), () => askName(table, "join"), {
          class: "quiet",
          "data-id": "here",
        }),
    ];
    fill(this.#seats, content, [
      players,
      scene.connected,
      scene.missed,
      hosting,
      table.seats,
      online,
    ]);
  }

  /** @param {boolean} hosting @param {Rules} rules @param {string | null | undefined} host */
  #invite(hosting, rules, host) {
    const invite = () => invitation(`#/t/${this.table.id}`, say("invite.about"));
    if (hosting) return [h("h2", {}, say("invite.title")), invite()];
    return [
      h("h2", {}, say("lobby.seated")),
      h("p", { role: "status" }, say("lobby.wait", { name: host })),
      h("p", { class: "muted" }, say("rulebook.goal.idea")),
      box(
        "row even",
        button(say("home.rules"), () => dialog(say("home.rules"), rulesText(rules), "wide")),
        button(say("invite.title"), () => dialog(say("invite.title"), invite())),
      ),
    ];
  }

  /** @param {string | null | undefined} host */
  #join(host) {
    const join = nameForm(say("lobby.sit"), settings.name, async (name) => {
      await sit(this.table.id, name);
      changeSettings({ name });
      refresh();
    });
    return [h("h2", {}, host ? say("lobby.invites", { name: host }) : say("lobby.sit")), join];
  }
}
