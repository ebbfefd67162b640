import { Refusal } from "../api.js";
import { box, button, fill, h, icon } from "../dom.js";
import { changeSettings, settings } from "../memory.js";
import { explain, game, loadWords, say } from "../words.js";

/** Show the screen again, from the start. */
export const refresh = () => dispatchEvent(new Event("hashchange"));

/** A screen with a way home. @param {string} title @param {Child[]} content */
export const page = (title, ...content) =>
  box(
    "page",
    h(
      "header",
      {},
      h("a", { class: "button round", href: "#/", "aria-label": say("page.home") }, icon("back")),
      h("h1", {}, title),
    ),
    content,
  );

export function languageButton() {
  const language = settings.language === "ru" ? "en" : "ru";
  const change = async () => {
    changeSettings({ language });
    await loadWords();
    refresh();
  };
  return button(say("page.other_language"), change, {
    class: "quiet",
    lang: language,
    "data-id": "language",
  });
}

/** @param {string} label @param {Child} control */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/**
 * @param {string} id @param {[string | number, string][]} choices
 * @param {string | number} chosen @param {(value: string) => void} change
 */
export function select(id, choices, chosen, change) {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  const element = h("select", { "data-id": id, onchange: () => change(element.value) }, options);
  return element;
}

/** @param {string} id @param {boolean} on @param {(on: boolean) => void} change */
export function toggle(id, on, change) {
  const element = h("input", {
    type: "checkbox",
    checked: on,
    "data-id": id,
    onchange: () => change(element.checked),
  });
  return element;
}

/** @param {string} id @param {number} value @param {number} min @param {number} max @param {(n: number) => void} change */
function number(id, value, min, max, change) {
  const oninput = () => element.validity.valid && change(element.valueAsNumber);
  const element = h("input", {
    type: "number",
    inputmode: "numeric",
    required: true,
    min,
    max,
    value,
    "data-id": id,
    oninput,
  });
  return element;
}

/** A form whose refusal is shown in it. @param {Child} content @param {string} label @param {() => unknown} submit */
export function form(content, label, submit) {
  const problem = h("p", { class: "problem", role: "alert" });
  const send = h("button", { class: "primary", "data-id": "submit" }, label);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    try {
      await submit();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(problem, explain(error.problem));
    } finally {
      send.disabled = false;
    }
  };
  return h("form", { class: "stack", onsubmit }, content, problem, send);
}

/** @param {string} label @param {string} name @param {(name: string) => unknown} submit */
export function nameForm(label, name, submit) {
  const input = h("input", {
    value: name,
    autocomplete: "given-name",
    autofocus: true,
    "data-id": "name",
  });
  return form(h("label", { class: "stack" }, say("page.name"), input), label, () =>
    submit(input.value.trim()),
  );
}

/** @param {Rules} rules */
export const presetOf = (rules) =>
  Object.keys(game.presets).find((name) =>
    Object.keys(rules).every((key) => game.presets[name][key] === rules[key]),
  );

/** @param {Rules} rules */
export const rulesName = (rules) => say(`preset.${presetOf(rules) ?? "own"}.name`);

const OPTIONS = {
  deck: ["courts", "pips"],
  prime: ["one-suit", "four-suits"],
  fredon: ["high", "any"],
  showdown: ["best", "present"],
  failure: ["pays", "free"],
  passers: ["pay", "free"],
};

/** The preset and the house rules, which it changes in place. @param {Rules} rules */
export function rulesFields(rules, changed = () => {}) {
  const [presets, options] = [box("stack"), box("stack")];
  const drawPreset = () => {
    const preset = presetOf(rules) ?? "own";
    const names = [...new Set([...Object.keys(game.presets), preset])];
    const choose = select(
      "preset",
      names.map((name) => [name, say(`preset.label.${name}`)]),
      preset,
      (name) => {
        Object.assign(rules, game.presets[name]);
        drawOptions();
        set({});
      },
    );
    fill(presets, [
      field(say("setup.rules"), choose),
      h("p", { class: "muted" }, say(`preset.${preset}.about`)),
    ]);
  };
  /** @param {Rules} change */
  const set = (change) => {
    Object.assign(rules, change);
    drawPreset();
    changed();
  };
  const drawOptions = () =>
    fill(options, [
      Object.entries(OPTIONS).map(([name, values]) =>
        field(
          say(`option.${name}.name`),
          select(
            name,
            values.map((value) => [value, say(`option.${name}.${value}`)]),
            rules[name],
            (value) => set({ [name]: value }),
          ),
        ),
      ),
      field(
        say("option.walkover"),
        number("walkover", Number(rules.walkover), 0, 100, (walkover) => set({ walkover })),
      ),
    ]);
  drawPreset();
  drawOptions();
  return [presets, h("details", {}, h("summary", {}, say("setup.house_rules")), options)];
}

/** @param {Terms} terms It is changed in place. */
export const termsFields = (terms) => [
  rulesFields(terms.rules),
  field(
    say("setup.rounds"),
    number("rounds", terms.rounds, 1, 1000, (n) => (terms.rounds = n)),
  ),
  field(
    say("setup.tokens"),
    number("tokens", terms.tokens, 1, 10000, (n) => (terms.tokens = n)),
  ),
];
