// Chooses the screen from the address.

import { Refusal } from "./api.js";
import { fill, h } from "./dom.js";
import { addKey, changeSettings } from "./memory.js";
import { toast } from "./parts/dialog.js";
import { home } from "./screens/home.js";
import { pad } from "./screens/pad.js";
import { rulesScreen, summary } from "./screens/rules.js";
import { setup } from "./screens/setup.js";
import { Table } from "./table/table.js";
import { explain, loadWords, say } from "./words.js";

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
/** @type {Record<string, () => Child>} */
const SCREENS = { new: setup, rules: rulesScreen, summary, pad };
/** @type {Table | null} */
let table = null;

function route() {
  table?.close();
  table = null;
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  document.title = say("title");
  const [, name = "", id, key] = location.hash.split("/");
  if (name === "t") {
    // Messengers glue punctuation to a link.
    const clean = id?.match(/^\w+/)?.[0] ?? "none";
    if (key) addKey(clean, key.match(/^[\w-]*/)?.[0] || "none");
    history.replaceState(null, "", `#/t/${clean}`); // a private link's key must not stay in sight
    table = new Table(clean);
  }
  fill(screen, table?.root ?? (Object.hasOwn(SCREENS, name) ? SCREENS[name] : home)());
  scrollTo(0, 0);
}

// Whatever a button asked for, a refusal becomes a plain sentence.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(explain(event.reason.problem));
});

async function start() {
  const language = new URLSearchParams(location.search).get("lang") ?? "";
  changeSettings(["en", "ru"].includes(language) ? { language } : {});
  history.replaceState(null, "", location.pathname + location.hash);
  try {
    await loadWords();
  } catch {
    fill(
      screen,
      h("p", { class: "page" }, "No connection. Trying again… Нет связи. Пробуем снова…"),
    );
    return void setTimeout(start, 2000);
  }
  addEventListener("hashchange", route);
  route();
}

start();
