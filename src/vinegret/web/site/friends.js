// Friends can share this device. Separate phones need a server.

import { dialog } from "../components/dialog.js";
import { h } from "../dom.js";
import { friendsAbroad } from "../screens/abroad.js";
import { say } from "../words.js";
import { release } from "./release.js";

export function withFriends() {
  const together = { class: "button primary", href: "#/new/together", "data-id": "together" };
  dialog(say("home.friends"), [
    h("p", {}, say("site.friends.together_about")),
    h("a", together, say("site.friends.together")),
    h("h3", {}, say("site.friends.apart")),
    apart(),
  ]);
}

function apart() {
  const { source } = release;
  const code = source
    ? h("a", { class: "button link", href: source }, say("site.friends.download"))
    : say("site.friends.ask_for_it");
  return [
    h("p", {}, say("site.friends.apart_about")),
    h(
      "ol",
      { class: "steps" },
      [code, say("site.friends.run"), say("site.friends.invite")].map((step) => h("li", {}, step)),
    ),
    friendsAbroad(),
  ];
}
