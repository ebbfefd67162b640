// The static site's way in. It runs before the page's own main.js.

import { toast } from "../components/dialog.js";
import { playAt } from "../transport/host.js";
import { explain } from "../words.js";
import { device, footer } from "./device.js";
import { engine, start } from "./engine.js";
import { withFriends } from "./friends.js";
import { keepOffline } from "./offline.js";
import { askTheEngine, connect, forgotten } from "../transport/worker.js";

playAt({
  request: askTheEngine,
  connect,
  start() {
    keepOffline();
    start();
  },
  begunHere: forgotten,
  network: async () => ({ local: false, addresses: [] }),
  invites: false,
  keepsCircles: false,
  outlivesUpgrades: true,
  withFriends,
  footer,
  screens: { device },
});

engine.addEventListener("complaint", (event) =>
  toast(explain(/** @type {CustomEvent<Trouble>} */ (event).detail)),
);
