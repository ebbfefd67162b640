// What this browser remembers: settings, the keys of its seats, and the score pad.

/** @type {Map<string, string>} Where storage is forbidden or full, this tab still works. */
const unsaved = new Map();

/** @template T @param {string} name @param {T} otherwise @returns {T} */
export function recall(name, otherwise) {
  try {
    return (
      JSON.parse(unsaved.get(name) ?? localStorage.getItem(`vinegret.${name}`) ?? "") ?? otherwise
    );
  } catch {
    return otherwise;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`vinegret.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

let distrusted = false;

/** The site keeps its matches elsewhere, and may find that forbidden. */
export const distrustStorage = () => void (distrusted = true);

/** False where the browser forbids storage or it is full: all is then lost with the tab. */
export function storageWorks() {
  remember("probe", 1);
  return unsaved.size === 0 && !distrusted;
}

export const USUAL = {
  language: navigator.language.startsWith("ru") ? "ru" : "en",
  name: "",
  pace: "normal",
  sound: true,
  fourColours: false,
  plainFaces: false,
  autoPlay: true,
};
export const settings = { ...USUAL, ...recall("settings", {}) };

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  remember("settings", Object.assign(settings, changes));
  document.body.classList.toggle("four-colours", settings.fourColours);
  document.body.classList.toggle("plain-faces", settings.plainFaces);
}

/**
 * @typedef {object} Visit
 * @property {string[]} keys
 * @property {number} at
 * @property {string[]} [names]
 * @property {boolean} [over]
 * @property {boolean} [dealt] Somebody at this device has been dealt in.
 * @property {boolean} [lesson]
 * @property {boolean} [practice]
 * @property {number} [gain]
 * @property {number} [read] How many results the player has read.
 * @property {boolean} [asked] For a seat, and the host had yet to answer.
 * @property {boolean} [covered] The device was shared, and may be in anybody's hands.
 * @property {string} [code] Of a challenge.
 * @property {boolean} [first] The first try at it on this device.
 * @property {boolean} [sender] It was an ordinary match, until he sent its cards.
 * @property {boolean} [timely] A day's deal that was begun on its day.
 * @property {string[]} [rivals] Friends' results, from their links.
 * @property {string[]} [passed] The keys that have been taken on to its rematch.
 * @property {string[]} [counted] The marks of the circles that have answered for this seat.
 */

/** @returns {Record<string, Visit>} */
export const visits = () => recall("tables", {});

/** @param {string} table */
export const visitTo = (table) => (Object.hasOwn(visits(), table) ? visits()[table] : null);

/** @param {string} table */
export const keysFor = (table) => visitTo(table)?.keys ?? [];

/** @param {string} table @param {Partial<Visit>} news */
export function noteVisit(table, news) {
  const all = visits();
  remember("tables", {
    ...all,
    [table]: { ...all[table], keys: keysFor(table), at: Date.now(), ...news },
  });
}

/** @param {string} table @param {string} key */
export const addKey = (table, key) =>
  noteVisit(table, { keys: [...new Set([...keysFor(table), key])] });

/** By table, the key of somebody who left it. It still opens his own result. @returns {Record<string, string>} */
export const leftKeys = () => recall("left", {});

/** @param {string} table @param {string | null} [key] Without it, the whole table. */
export function forget(table, key) {
  const keys = key ? keysFor(table).filter((each) => each !== key) : [];
  const { [table]: visit, ...others } = visits();
  if (key && !keys.length && visit?.dealt) remember("left", { ...leftKeys(), [table]: key });
  remember(
    "tables",
    keys.length ? { ...others, [table]: { ...visit, keys, covered: true } } : others,
  );
}
