// Ways to begin a match.

import { request } from "../api.js";
import { addKey, changeSettings, settings } from "../memory.js";
import { dialog } from "../parts/dialog.js";
import { nameForm } from "../parts/forms.js";
import { say } from "../words.js";

export const ownName = () => settings.name || say("player");

/** @param {string} table @param {string} name @param {"join" | "queue"} way */
export async function sit(table, name, way = "join") {
  addKey(table, (await request(`tables/${table}/${way}`, { name })).key);
}

/** @param {object} terms @param {string[]} names The people at this device. */
export async function begin(terms, names, path = "tables") {
  const { table } = await request(path, terms);
  for (const name of names) await sit(table, name);
  location.hash = `#/t/${table}`;
}

export const quickMatch = () =>
  begin({ seats: ["human", "medium", "medium", "medium"], rounds: 1 }, [ownName()]);

export const lesson = () => begin({}, [ownName()], "lessons");

export function withFriends() {
  const open = nameForm(say("lobby.open"), settings.name, async (name) => {
    await begin({ seats: Array(5).fill("human"), rounds: 2 }, [name]);
    changeSettings({ name });
  });
  dialog(say("home.friends"), open);
}
