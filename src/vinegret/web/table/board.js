// Lays out a match in progress: the bar, the felt, the race, the prompt and the hand.

import { box, button, classes, fill, find, h, iconButton } from "../dom.js";
import { dialog } from "../parts/dialog.js";
import { namesOf, peopleAt } from "../parts/people.js";
import { allPiles, raceSides } from "../parts/race.js";
import { scoreSheet } from "../parts/sheet.js";
import { moveName, rulebook, say, variant } from "../words.js";
import { ladder } from "./auction.js";
import { banner, noteOn, pickReaction } from "./company.js";
import { ending } from "./ending.js";
import { actions, cover, hand } from "./hand.js";
import { openMenu, openSheet, sheetOf } from "./menu.js";
import { prompt } from "./prompt.js";

export class Board {
  #bar = h("header", { class: "bar" });
  #banner = h("div", { class: "banner", role: "status" });
  #stage = box("stage");
  #ladder = box("ladder");
  #race = box("race");
  #side = box("aside stack");
  #actions = box("actions");
  #prompt = h("p", { class: "prompt", "aria-live": "polite" });
  #clock = h("span", { class: "clock", role: "timer" });
  #hand = box("hand");
  #cover = box("cover");
  #deadline = 0;
  /** The message that the clock was set from. @type {Message | null} */
  #timed = null;
  #ticking = setInterval(() => this.#tick(), 500);
  /** The seat at the bottom. @type {number | null} */ #viewer = null;
  #stop = new AbortController();
  root = box(
    "board",
    this.#bar,
    this.#stage,
    this.#banner,
    this.#race,
    this.#ladder,
    this.#side,
    this.#prompt,
    this.#actions,
    this.#hand,
    this.#cover,
  );

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    const { signal } = this.#stop;
    addEventListener("keydown", (event) => this.#key(event), { signal });
    addEventListener("pointerdown", () => document.body.classList.remove("keyboard"), { signal });
  }

  close() {
    clearInterval(this.#ticking);
    this.#stop.abort();
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { table } = this;
    const { own, mover, hint, selected, felt, director } = table;
    const { phase, players, rules, deals } = scene;
    const names = namesOf(players);
    const acting = own && mover;
    const bidding = acting && phase === "auction" && mover.legal.length > 1;
    this.root.className = classes({
      [`board in-${phase}`]: true,
      bidding,
      acting,
      watching: !table.seats.length,
    });
    this.root.dataset.revision = `${scene.revision}`;
    this.#viewer =
      table.holder ?? (table.links.length > 1 ? this.#viewer : null) ?? scene.seat ?? 0;
    this.#drawBar(scene);
    felt.draw(
      scene,
      names.map((name, seat) => ({
        name,
        bot: players[seat].kind !== "human",
        note: noteOn(scene, seat),
      })),
      this.#viewer,
    );
    fill(
      this.#stage,
      phase === "over" ? ending(table, scene) : felt.root,
      phase === "over" && [names, scene.rematch, scene.latecomers],
    );
    fill(this.#banner, ...banner(table, scene));
    fill(
      this.#ladder,
      bidding && ladder(table, mover),
      bidding && [scene.revision, selected, hint],
    );
    const piles = () => allPiles(scene, scene.active, names, rules);
    const sides = phase === "play" && raceSides(scene, names, rules);
    const race =
      sides &&
      button(sides, () => table.scene && dialog(say("table.piles"), piles()), {
        "data-id": "piles",
        title: say("table.piles"),
      });
    fill(this.#race, race, sides && [scene.piles, names]);
    const sheet = [
      h("h2", {}, say("sheet.title")),
      scoreSheet(sheetOf(scene), scene.tokens, (deal) => openSheet(table, deal)),
    ];
    fill(
      this.#side,
      [phase === "play" ? [h("h2", {}, say("table.piles")), piles()] : primer(scene), sheet],
      [phase, scene.piles, scene.tokens, deals.length, names],
    );
    const { text, coaching } = prompt(table, scene);
    this.#prompt.className = classes({ prompt: true, coaching });
    fill(this.#prompt, text, text);
    const state = [
      acting && scene.revision,
      phase,
      own?.hand,
      selected,
      hint,
      scene.decided,
      director.skipping,
      director.lastTrick,
      scene.active,
    ];
    fill(this.#actions, actions(table, scene), state);
    fill(this.#hand, hand(table, scene), state);
    const covered = cover(table);
    fill(this.#cover, covered, covered && scene.revision);
    const left = table.links[0].latest?.view.seconds_left;
    if (this.#timed !== table.links[0].latest)
      this.#deadline = left == null ? 0 : performance.now() + left * 1000;
    this.#timed = table.links[0].latest;
  }

  /** @param {Scene} scene */
  #drawBar({ deals, deals_left, phase, contract, players, setup, rules }) {
    const { table } = this;
    const done = deals.filter((deal) => deal.result !== "redeal").length;
    const deal = setup.lesson
      ? say("home.lesson")
      : say("table.deal_of", { number: done + 1, count: done + deals_left });
    // A defender may never have heard of the contract, so the bar says what it takes.
    const needs =
      phase === "play" && contract && variant(`needs.${contract.replace(/^2/, "")}`, rules);
    const what = needs ? moveName(contract) : say(`phase.${phase}`);
    const where = phase === "over" ? "" : deal;
    const chatty = peopleAt(players) > table.seats.length && table.seats.length > 0;
    const content = [
      iconButton("menu", say("menu.title"), () => openMenu(table)),
      h(
        "h1",
        {},
        box("name", what, " ", h("small", {}, where)),
        needs && box("name needs", contract.startsWith("2") && "2 × ", needs),
      ),
      this.#clock,
      chatty && iconButton("smile", say("company.react"), () => pickReaction(table)),
      iconButton("sheet", say("sheet.title"), () => openSheet(table)),
    ];
    fill(this.#bar, content, [where, what, chatty]);
  }

  #tick() {
    const left = Math.ceil((this.#deadline - performance.now()) / 1000);
    fill(
      this.#clock,
      this.#deadline > 0 && left <= 20 && say("setup.seconds", { n: Math.max(left, 0) }),
    );
  }

  /** Digits press the moves on show, arrows go from one to the next, and H asks for a hint. @param {KeyboardEvent} event */
  #key({ key, code, ctrlKey, metaKey, altKey }) {
    document.body.classList.add("keyboard");
    if (ctrlKey || metaKey || altKey || !this.root.isConnected || document.querySelector("dialog"))
      return;
    const inPlay = this.table.scene?.phase === "play";
    const moves = /** @type {HTMLElement[]} */ ([
      ...this.root.querySelectorAll(
        inPlay ? ".hand .held" : ".ladder button:enabled, .actions button",
      ),
    ]);
    const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    if (by)
      moves
        .at((moves.findIndex((each) => each === document.activeElement) + by) % moves.length)
        ?.focus();
    else if (/^[1-9]$/.test(key)) moves[Number(key) - 1]?.click();
    else if (code === "KeyH") find(this.root, "hint")?.click();
  }
}

/** Where there is room, the rules of this phase stand beside the table. @param {Scene} scene */
function primer({ phase, rules }) {
  const section = phase === "auction" ? "auction" : "exchange";
  const paragraphs = rulebook(section, rules).map((text) => h("p", { class: "muted" }, text));
  return phase !== "over" && [h("h2", {}, say(`section.${section}`)), paragraphs];
}
