import { box, button, fill, find, h, iconButton } from "../dom.js";
import { changeSettings } from "../memory.js";
import { field, form, page, select, termsFields, toggle } from "../parts/forms.js";
import { game, say } from "../words.js";
import { begin, ownName } from "./start.js";

const KINDS = ["random", "easy", "medium", "expert", "friend", "here"];

export function setup() {
  const seats = ["here", "medium", "medium", "medium"].map((kind, seat) => ({
    kind,
    name: seat ? "" : ownName(),
  }));
  const terms = {
    rules: { ...game.presets.classic },
    rounds: 1,
    tokens: 100,
    hints: true,
    clock: 0,
  };
  const list = box("stack");
  const people = () => seats.filter(({ kind }) => kind === "here" || kind === "friend").length;
  let alone = true;

  /** @param {() => unknown} change */
  const redrawAfter = (change) => {
    change();
    if (alone !== people() < 2) {
      // Among friends the usual match is longer, and has no hints.
      alone = !alone;
      if (terms.rounds === (alone ? 2 : 1)) terms.rounds = alone ? 1 : 2;
      terms.hints = alone;
      Object.assign(find(root, "rounds") ?? {}, { value: terms.rounds });
      Object.assign(find(root, "hints") ?? {}, { checked: terms.hints });
    }
    draw();
  };

  /** @param {{kind: string, name: string}} seat @param {number} at */
  function row(seat, at) {
    const label = say("setup.seat", { number: at + 1 });
    const oninput = () => (seat.name = name.value);
    const name = h("input", {
      value: seat.name,
      required: true,
      placeholder: say("page.name"),
      "aria-label": `${label}: ${say("page.name")}`,
      "data-id": `name-${at}`,
      oninput,
    });
    if (!at) return field(say("setup.you"), name);
    const kind = select(
      `seat-${at}`,
      KINDS.map((each) => [each, say(`kind.${each}`)]),
      seat.kind,
      (value) => redrawAfter(() => (seat.kind = value)),
    );
    kind.setAttribute("aria-label", label);
    const remove = iconButton("close", say("setup.remove"), () =>
      redrawAfter(() => seats.splice(at, 1)),
    );
    return box("row", kind, seat.kind === "here" && name, seats.length > 2 && remove);
  }

  function draw() {
    const add = () => redrawAfter(() => seats.push({ kind: "medium", name: "" }));
    fill(list, [
      seats.map(row),
      seats.length < 5 && button(say("setup.add"), add, { class: "quiet", "data-id": "add" }),
    ]);
  }

  async function start() {
    const names = seats.filter(({ kind }) => kind === "here").map(({ name }) => name.trim());
    const kinds = seats.map(({ kind }) => (kind === "here" || kind === "friend" ? "human" : kind));
    await begin({ ...terms, seats: kinds }, names);
    if (names[0] !== say("player")) changeSettings({ name: names[0] });
  }

  const clocks = select(
    "clock",
    [0, 30, 60, 120].map((n) => [n, n ? say("setup.seconds", { n }) : say("setup.no_clock")]),
    0,
    (n) => (terms.clock = Number(n)),
  );
  const fields = [
    box("panel stack", h("h2", {}, say("setup.players")), list),
    box(
      "panel stack",
      termsFields(terms),
      field(say("setup.clock"), clocks),
      field(
        say("setup.hints"),
        toggle("hints", true, (on) => (terms.hints = on)),
      ),
    ),
  ];
  const root = page(say("home.new"), form(fields, say("setup.start"), start));
  draw();
  return root;
}
