// This site's IndexedDB: the campaigns' files in blocks, and a few notes by name.

import { nameOf } from "./place.js";

export const [BLOCKS, NOTES] = ["blocks", "notes"];

export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

// Runs `work` on both stores, and returns what it does once all of that is on disk. If it throws, none of it is.
export async function inTransaction(mode, work) {
  const transaction = await begin(mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = work({ blocks: transaction.objectStore(BLOCKS), notes: transaction.objectStore(NOTES) });
  working.catch(() => transaction.error || transaction.abort());
  const [result] = await Promise.all([working, ended]);
  return result;
}

export const readNote = (name) => inTransaction("readonly", ({ notes }) => resultOf(notes.get(name)));
export const writeNote = (name, value) => inTransaction("readwrite", async ({ notes }) => notes.put(value, name));

let connection;

// A browser may close a connection at any time, as Safari does to a tab that sleeps.
async function begin(mode) {
  const transactionOn = (database) => database.transaction([BLOCKS, NOTES], mode, { durability: "strict" });
  try {
    return transactionOn(await connection);
  } catch {
    return transactionOn(await (connection = open()));
  }
}

function open() {
  const opening = indexedDB.open(nameOf("campaigns"), 1);
  opening.onupgradeneeded = () => [BLOCKS, NOTES].forEach((name) => opening.result.createObjectStore(name));
  return resultOf(opening);
}
