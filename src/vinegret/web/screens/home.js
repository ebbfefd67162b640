import { box, button, classes, h } from "../dom.js";
import { settings, visits } from "../memory.js";
import { card } from "../parts/cards.js";
import { languageButton } from "../parts/forms.js";
import { openRecordButton } from "../parts/lookback.js";
import { say, signed } from "../words.js";
import { lesson, quickMatch, withFriends } from "./start.js";

export function home() {
  /** @param {string} id @param {() => unknown} action */
  const way = (id, action, kind = "") =>
    button([h("b", {}, say(`home.${id}`)), h("small", {}, say(`home.${id}_about`))], action, {
      class: `choice ${kind}`,
      "data-id": id,
    });
  /** @param {string} id */
  const link = (id) =>
    h("a", { class: "button quiet", href: `#/${id}`, "data-id": id }, say(`home.${id}`));
  return box(
    "page home",
    box("corner", languageButton()),
    h(
      "div",
      { class: "hero", "aria-hidden": "true" },
      ["JC", "QD", "KS", "AH"].map((name) => card(name)),
    ),
    h("h1", {}, say("title")),
    h("p", { class: "tagline" }, say("home.tagline")),
    box(
      "ways",
      way("play", quickMatch, "primary"),
      way("lesson", lesson),
      way("friends", withFriends),
    ),
    h("nav", {}, link("new"), link("rules"), link("pad"), openRecordButton()),
    matches(false),
    matches(true),
  );
}

/** @param {boolean} over */
function matches(over) {
  const found = Object.entries(visits())
    .filter(([, visit]) => visit.names && !!visit.over === over)
    .sort(([, one], [, other]) => other.at - one.at);
  const when = new Intl.DateTimeFormat(settings.language, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "numeric",
  });
  const rows = found.map(([id, { names = [], at, gain = 0 }]) =>
    h(
      "a",
      { class: "button match", href: `#/t/${id}` },
      h("span", { class: "name" }, names.join(", ")),
      h("small", {}, when.format(at)),
      h("b", { class: classes({ up: gain > 0, down: gain < 0 }) }, signed(gain)),
    ),
  );
  return (
    rows.length > 0 &&
    h(
      "section",
      { class: "stack" },
      h("h2", {}, say(over ? "home.finished" : "home.unfinished")),
      rows.slice(0, 5),
      rows.length > 5 &&
        h("details", {}, h("summary", {}, say("home.earlier")), box("stack", rows.slice(5))),
    )
  );
}
