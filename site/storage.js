// Keeps a folder of Python's files in the browser's storage. Only the blocks that changed are written, all or none.
//
// A file's contents are a list of blocks. A block that has not changed is the same object in the old list and the new.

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
    for (const [place, [name]] of keys.entries()) {
      if (!this.#stored.has(name)) this.#stored.set(name, []);
      this.#stored.get(name).push(values[place]);
    }
    this.#putBack();
  }

  // Stores what has changed, and returns the names of those files. If that fails, the folder is put back as it was.
  async keep() {
    const looks = this.#look();
    const names = [...new Set([...looks.keys(), ...this.#looks.keys()])];
    const changed = names.filter((name) => looks.get(name) !== this.#looks.get(name));
    if (!changed.length) return [];
    const contents = new Map(changed.map((name) => [name, looks.has(name) ? this.#read(name) : null]));
    try {
      await inTransaction("readwrite", async ({ blocks, notes }) => {
        const writer = await resultOf(notes.get("writer"));
        if (writer === undefined) this.#storeAgain(blocks, notes);
        else if (writer !== this.#writer) throw new TakenOver();
        for (const [name, now] of contents) writeBlocks(blocks, name, this.#stored.get(name) ?? [], now ?? []);
        // A new campaign of the same name must not be written over the old one's copy.
        for (const [name, now] of contents) if (!now) notes.delete(`copy ${name}`);
        notes.put(Date.now(), "last change");
      });
    } catch (error) {
      this.#putBack();
      throw error;
    }
    for (const [name, now] of contents) now ? this.#stored.set(name, now) : this.#stored.delete(name);
    this.#looks = looks;
    return changed;
  }

  // The browser has cleared the site's storage while the table was open.
  #storeAgain(blocks, notes) {
    notes.put(this.#writer, "writer");
    for (const [name, contents] of this.#stored) writeBlocks(blocks, name, [], contents);
  }

  #putBack() {
    fillFolder(this.#files, this.#folder, this.#stored);
    this.#looks = this.#look();
  }

  #read(name) {
    const [file, buffer] = [this.#files.open(this.#path(name), "r"), new Uint8Array(BLOCK_BYTES)];
    const [before, contents] = [this.#stored.get(name) ?? [], []];
    for (let length; (length = this.#files.read(file, buffer, 0, BLOCK_BYTES)); ) {
      const was = before[contents.length];
      contents.push(was?.length === length && startsWith(buffer, was) ? was : buffer.slice(0, length));
    }
    this.#files.close(file);
    return contents;
  }

  #look() {
    return new Map(namesIn(this.#files, this.#folder).map((name) => [name, this.#lookOf(this.#path(name))]));
  }

  #lookOf(path) {
    const [{ size, mtime }, file] = [this.#files.stat(path), this.#files.open(path, "r")];
    const header = new Uint8Array(HEADER_BYTES);
    this.#files.read(file, header, 0, HEADER_BYTES);
    this.#files.close(file);
    return `${size} ${mtime.getTime()} ${header}`;
  }

  #path(name) {
    return `${this.#folder}/${name}`;
  }
}

// Leaves the folder holding these files and no others.
export function fillFolder(files, folder, contentsByName) {
  for (const name of namesIn(files, folder)) files.unlink(`${folder}/${name}`);
  for (const [name, contents] of contentsByName) {
    const bytes = new Uint8Array(contents.reduce((sum, block) => sum + block.length, 0));
    contents.forEach((block, place) => bytes.set(block, place * BLOCK_BYTES));
    files.writeFile(`${folder}/${name}`, bytes, { canOwn: true });
  }
}

const namesIn = (files, folder) => files.readdir(folder).filter((name) => name !== "." && name !== "..");

function writeBlocks(blocks, name, before, after) {
  for (let place = 0; place < Math.max(before.length, after.length); place++) {
    if (!after[place]) blocks.delete([name, place]);
    else if (after[place] !== before[place]) blocks.put(after[place], [name, place]);
  }
}

// Four bytes at a time, as every command compares the whole campaign.
function startsWith(bytes, start) {
  const count = Math.floor(start.length / 4);
  const [words, startWords] = [bytes, start].map((each) => new Int32Array(each.buffer, each.byteOffset, count));
  for (let place = 0; place < count; place++) if (words[place] !== startWords[place]) return false;
  return start.subarray(4 * count).every((byte, place) => byte === bytes[4 * count + place]);
}
