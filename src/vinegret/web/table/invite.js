// Links and QR codes that work on other people's phones.

import { patiently, request } from "../api.js";
import { box, button, fill, h, svg } from "../dom.js";
import { toast } from "../parts/dialog.js";
import { say } from "../words.js";

const onOwnMachine = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
let wifiOpened = false;

/** A restarted server is on loopback again. The host has said yes in this tab, so let the guests back in. */
export function reopenWifi() {
  if (wifiOpened) request("network", {}).catch(() => {});
}

/** @param {string} hash Where the link leads. @param {string} about */
export function invitation(hash, about) {
  const root = box("stack invitation");

  /** @param {string[]} addresses @param {boolean} atHome */
  async function show([first, ...others], atHome) {
    const link = first + hash;
    const input = h("input", {
      value: link,
      readonly: true,
      "aria-label": say("invite.link"),
      "data-id": "link",
      onfocus: () => input.select(),
    });
    const picture = box("qr");
    const trouble = h(
      "details",
      {},
      h("summary", {}, say("invite.trouble")),
      h(
        "ul",
        {},
        ["same_wifi", "no_vpn", "firewall", "hotspot"].map((tip) =>
          h("li", {}, say(`invite.${tip}`)),
        ),
      ),
      others.length > 0 &&
        button(say("invite.other_address"), () => show([...others, first], atHome)),
    );
    fill(root, [
      h("p", {}, about),
      picture,
      box(
        "row",
        input,
        button(say("invite.copy"), () => copy(input)),
      ),
      atHome && trouble,
    ]);
    fill(picture, qrCode((await patiently("qr", { text: link })).rows));
  }

  async function openWifi() {
    const { addresses } = await request("network", {});
    wifiOpened = true;
    await show(addresses, true);
  }

  async function begin() {
    const { local, addresses } = onOwnMachine
      ? await request("network")
      : { local: false, addresses: [] };
    if (!local) return show([location.origin + location.pathname], location.protocol === "http:");
    if (addresses.length) return show(addresses, true);
    fill(root, [
      h("p", {}, say("invite.closed")),
      button(say("invite.wifi"), openWifi, { class: "primary", "data-id": "wifi" }),
    ]);
  }

  begin();
  return root;
}

/** Over plain HTTP there is no clipboard to ask, but the old command still works. @param {HTMLInputElement} input */
function copy(input) {
  input.focus();
  input.setSelectionRange(0, input.value.length);
  toast(say(document.execCommand("copy") ? "invite.copied" : "invite.copy_by_hand"));
}

/** @param {string[]} rows */
function qrCode(rows) {
  const d = rows
    .flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")))
    .join("");
  const size = rows.length + 8;
  return svg(
    "svg",
    { viewBox: `-4 -4 ${size} ${size}`, role: "img", "aria-label": say("invite.qr") },
    svg("path", { d }),
  );
}
