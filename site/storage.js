// Keeps a folder of Python's files in the browser's storage. Only the blocks that changed are written, all or none.

import { inTransaction, resultOf } from "./database.js";

const BLOCK_BYTES = 16384;
// SQLite counts its commits in this much of the start of a file.
const HEADER_BYTES = 100;

export class TakenOver extends Error {}

export class Storage {
  #files;
  #folder;
  #writer = crypto.randomUUID();
  // Each file as it is stored, and as it looked when it was last compared with that.
  #stored = new Map();
  #looks = new Map();

  constructor(files, folder) {
    [this.#files, this.#folder] = [files, folder];
  }

  get stored() {
    return this.#stored;
  }

  // Fills the folder. From now on no other tab can write, even one that was asleep and thinks that it still may.
  async takeOver() {
    const [keys, values] = await inTransaction("readwrite", ({ blocks, notes }) => {
      notes.put(this.#writer, "writer");
      return Promise.all([resultOf(blocks.getAllKeys()), resultOf(blocks.getAll())]);
    });
    for (const name of new Set(keys.map(([each]) => each))) {
      this.#stored.set(name, joined(values.filter((_, place) => keys[place][0] === name)));
    }
    this.#putBack();
  }

  // Stores what has changed, and returns the names of those files. If that fails, the folder is put back as it was.
  async keep() {
    const looks = this.#look();
    const names = [...new Set([...looks.keys(), ...this.#looks.keys()])];
    const changed = names.filter((name) => looks.get(name) !== this.#looks.get(name));
    if (!changed.length) return [];
    const contents = new Map(changed.map((name) => [name, looks.has(name) ? this.#files.readFile(this.#path(name)) : null]));
    try {
      await inTransaction("readwrite", async ({ blocks, notes }) => {
        const writer = await resultOf(notes.get("writer"));
        if (writer === undefined) this.#storeAgain(blocks, notes);
        else if (writer !== this.#writer) throw new TakenOver();
        for (const [name, bytes] of contents) writeBlocks(blocks, name, this.#stored.get(name), bytes ?? new Uint8Array());
        // A new campaign of the same name must not be written over the old one's copy.
        for (const [name, bytes] of contents) if (!bytes) notes.delete(`copy ${name}`);
        notes.put(Date.now(), "last change");
      });
    } catch (error) {
      this.#putBack();
      throw error;
    }
    for (const [name, bytes] of contents) bytes ? this.#stored.set(name, bytes) : this.#stored.delete(name);
    this.#looks = looks;
    return changed;
  }

  // The browser has cleared the site's storage while the table was open.
  #storeAgain(blocks, notes) {
    notes.put(this.#writer, "writer");
    for (const [name, bytes] of this.#stored) writeBlocks(blocks, name, undefined, bytes);
  }

  #putBack() {
    fillFolder(this.#files, this.#folder, this.#stored);
    this.#looks = this.#look();
  }

  #look() {
    return new Map(namesIn(this.#files, this.#folder).map((name) => [name, this.#lookOf(this.#path(name))]));
  }

  #lookOf(path) {
    const [{ size, mtime }, file, header] = [this.#files.stat(path), this.#files.open(path, "r"), new Uint8Array(HEADER_BYTES)];
    this.#files.read(file, header, 0, HEADER_BYTES, 0);
    this.#files.close(file);
    return `${size} ${mtime.getTime()} ${header}`;
  }

  #path(name) {
    return `${this.#folder}/${name}`;
  }
}

// Leaves the folder holding these files and no others.
export function fillFolder(files, folder, contents) {
  for (const name of namesIn(files, folder)) files.unlink(`${folder}/${name}`);
  for (const [name, bytes] of contents) files.writeFile(`${folder}/${name}`, bytes);
}

const namesIn = (files, folder) => files.readdir(folder).filter((name) => name !== "." && name !== "..");

function writeBlocks(blocks, name, before = new Uint8Array(), after) {
  for (let start = 0; start < Math.max(before.length, after.length); start += BLOCK_BYTES) {
    const [was, now] = [before, after].map((bytes) => bytes.subarray(start, start + BLOCK_BYTES));
    if (!now.length) blocks.delete([name, start]);
    else if (indexedDB.cmp(was, now) !== 0) blocks.put(now.slice(), [name, start]);
  }
}

function joined(blocks) {
  const bytes = new Uint8Array(blocks.reduce((sum, block) => sum + block.length, 0));
  blocks.forEach((block, place) => bytes.set(block, place * BLOCK_BYTES));
  return bytes;
}
