// The screen about this device: playing offline, installing, and keeping the matches safe.

import { page, storageWarning } from "../components/forms.js";
import { box, button, fill, h } from "../dom.js";
import { asks } from "../gestures.js";
import { say } from "../words.js";
import { engine, progress } from "./engine.js";
import { bringBack, saveEverything } from "./backup.js";
import { app, install, installed, offline, persistent } from "./offline.js";
import { release } from "./release.js";
import { progressReport } from "./waiting.js";

/** A region that follows the engine and the app. @param {AbortSignal} signal @param {() => unknown} state @param {() => Child} content */
function following(signal, state, content) {
  const root = box("stack");
  const draw = () => {
    fill(root, content, state());
    asks(root, state());
  };
  engine.addEventListener("progress", draw, { signal });
  app.addEventListener("change", draw, { signal });
  fill(root, content, state());
  return root;
}

/** Under the front page's links. @param {AbortSignal} left */
export function footer(left) {
  const shown = () => (progress.stage === "unable" ? "unable" : offline);
  const warned = !!storageWarning(); // by the front page itself
  return box(
    "stack device",
    following(
      left,
      () => [shown(), progress.stage === "ready"],
      () => [
        shown() === "unable" && h("p", { class: "problem" }, say("site.stage.unable")),
        !warned && storageWarning(),
        shown() !== "unable" &&
          h(
            "a",
            { class: `button device ${offline}`, href: "#/device", "data-id": "device" },
            h("b", {}, say(installed() ? "site.keep" : "site.title")),
            h("small", {}, say(`site.offline.${offline}`)),
          ),
      ],
    ),
  );
}

/** @param {string} _ @param {AbortSignal} left */
export function device(_, left) {
  /** @param {string} title @param {Child[]} content */
  const panel = (title, ...content) => box("panel stack", h("h2", {}, title), content);
  const loading = () => offline !== "kept" && progress.stage !== "ready";
  return page(
    say(installed() ? "site.keep" : "site.title"),
    panel(
      say("site.offline.title"),
      following(
        left,
        () => [offline, loading()],
        () => (loading() ? progressReport(left) : h("p", {}, say(`site.offline.${offline}_about`))),
      ),
    ),
    !installed() &&
      panel(
        say("site.install.title"),
        following(left, () => !install, installing),
      ),
    panel(say("site.file.title"), keeping(left)),
    box(
      "row even",
      h(
        "a",
        { class: "button quiet", href: "licences.txt", target: "_blank" },
        say("site.licences"),
      ),
      release.source && h("a", { class: "button quiet", href: release.source }, say("site.source")),
    ),
    h("p", { class: "muted release" }, say("site.release", { name: release.name })),
  );
}

function installing() {
  if (install)
    return button(say("site.install.now"), install, { class: "primary", "data-id": "install" });
  const apple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
  return apple
    ? [
        h("p", {}, say("site.install.apple")),
        h("p", { class: "muted" }, say("site.install.apple_apart")),
      ]
    : h("p", {}, say("site.install.menu"));
}

/** @param {AbortSignal} left */
function keeping(left) {
  const safety = h("p");
  const tell = async () =>
    fill(safety, say((await persistent()) ? "site.file.persistent" : "site.file.fragile"));
  app.addEventListener("change", tell, { signal: left });
  tell();
  const input = h("input", {
    type: "file",
    hidden: true,
    "aria-label": say("site.file.restore"),
  });
  const restore = button(say("site.file.restore"), () => input.click(), { "data-id": "restore" });
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    fill(restore, say("site.file.reading"));
    restore.disabled = true;
    await bringBack(file).finally(() => {
      fill(restore, say("site.file.restore"));
      restore.disabled = false;
      input.value = "";
    });
  });
  return [
    following(
      left,
      () => progress.stage,
      () => storageWarning() || safety,
    ),
    h("p", { class: "muted" }, say("site.file.about")),
    box("answers", button(say("site.file.save"), saveEverything, { "data-id": "save" }), restore),
    input,
  ];
}
