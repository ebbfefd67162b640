// The log in IndexedDB: the rows of a server's table, under the same unique key.

import { openDB } from "idb";

const VERSION = 1;

/** @type {Promise<import("idb").IDBPDatabase> | null} */
let connection = null;

const opened = async () =>
  (connection ??= openDB("vinegret", VERSION, {
    upgrade: (fresh) => fresh.createObjectStore("log", { keyPath: ["table_id", "number"] }),
    blocking: close, // a later release wants to change the schema
    terminated: close,
  }));

function close() {
  connection?.then((database) => database.close()).catch(() => {});
  connection = null;
}

/** For Python: the value, or the error's name. @param {(database: import("idb").IDBPDatabase) => Promise<unknown>} work */
async function outcome(work) {
  try {
    return JSON.stringify({ value: await work(await opened()) });
  } catch (error) {
    close(); // a phone may have dropped the connection, and the next try makes a new one
    return JSON.stringify({ error: error instanceof Error ? error.name : "unknown" });
  }
}

const store = {
  tables: () =>
    outcome(async (database) => {
      const names = [];
      let cursor = await database.transaction("log").store.openKeyCursor();
      while (cursor) {
        const [name] = /** @type {[string, number]} */ (cursor.key);
        names.push(name);
        cursor = await cursor.continue([name, Infinity]);
      }
      return names;
    }),

  /** @param {string} table @param {number} start */
  read: (table, start) =>
    outcome((database) =>
      database.getAll("log", IDBKeyRange.bound([table, start], [table, Infinity])),
    ),

  /** @param {string} rows */
  append: (rows) =>
    outcome(async (database) => {
      const writing = database.transaction("log", "readwrite", { durability: "strict" });
      const added = /** @type {object[]} */ (JSON.parse(rows)).map((row) => writing.store.add(row));
      await Promise.allSettled([writing.done, ...added]);
      await writing.done; // only this tells why, if the transaction failed
    }),
};

/**
 * Nothing, where the browser forbids it. A phone that has just woken may fail once, and a store of
 * a later release is refused as it is used.
 */
export async function openStore() {
  for (const pause of [0, 200, 800]) {
    await new Promise((later) => setTimeout(later, pause));
    const { error } = JSON.parse(await outcome(async () => null));
    if (!error || error === "VersionError") return store;
  }
}
