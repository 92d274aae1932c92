// The referee's end of one seat's link: greets each phone that comes, and passes its requests to the table.

import { pause } from "../../src/tenfoot/web/static/requests.js";
import { Answerer } from "../wire.js";
import { proofFor } from "./signature.js";

// Each is well above what the table's own gate allows, so that an honest phone hears the gate's refusal.
const MOST_BYTES = 65_536;
const MOST_PHONES = 16;
const MOST_UNANSWERED = 128;

const FAREWELL_MS = 500;

export class SeatRoom {
  #invitation;
  #send;
  #leave;
  // Each phone, with the version of its scripts once it has said.
  #phones = new Map();
  #foundNoRoute = false;
  #unanswered = 0;

  // `send` is like fetch, and reaches the table.
  constructor(relays, invitation, send) {
    [this.#invitation, this.#send] = [invitation, send];
    this.#leave = relays.enter(invitation, {
      mostBytes: MOST_BYTES,
      onPeer: (phone) => this.#greet(phone),
      onProgress: (progress) => (this.#foundNoRoute ||= progress === "no route" && !this.isOccupied),
    });
  }

  get seat() {
    return this.#invitation.seat;
  }

  get isOccupied() {
    return this.#phones.size > 0;
  }

  // What keeps a phone out of this seat, if anything.
  get trouble() {
    if ([...this.#phones.values()].some((version) => version && version !== PHONES_VERSION)) return "other version";
    return this.#foundNoRoute ? "no route" : undefined;
  }

  // Tells its phones that the link is dead. The gate is already refusing them.
  async shut() {
    const told = [...this.#phones.keys()].map((phone) => phone.post({ kind: "shut" }));
    await Promise.race([Promise.all(told), pause(FAREWELL_MS)]);
    await (await this.#leave)();
  }

  async #greet(phone) {
    if (this.#phones.size >= MOST_PHONES) return phone.close();
    this.#phones.set(phone, undefined);
    this.#foundNoRoute = false;
    const answerer = new Answerer((message) => phone.post(message), (request, signal) => this.#ask(request, signal));
    phone.onMessage = (message) => {
      if (message.kind === "hello") this.#phones.set(phone, message.version);
      else if (this.#phones.get(phone) === PHONES_VERSION) answerer.hear(message);
    };
    phone.onClose = () => {
      this.#phones.delete(phone);
      answerer.hangUp();
    };
    phone.post({ kind: "hello", version: PHONES_VERSION, proof: await proofFor(phone.connection, this.#invitation.signingKey) });
  }

  // Who is asking is known from the room, and nothing that the phone says can change that.
  async #ask({ method, path, headers, body }, signal) {
    const isWellFormed = ["GET", "POST"].includes(method) && typeof path === "string" && path.startsWith("/");
    if (!isWellFormed || this.#unanswered >= MOST_UNANSWERED) throw new TypeError("That request is not passed on.");
    const asSeat = new Headers(headers);
    asSeat.set("Authorization", `Bearer ${this.#invitation.token}`);
    // It is given up only once it has been answered, so that giving up is no way round the count.
    const wanted = new AbortController();
    this.#unanswered++;
    try {
      return await this.#send(path, { method, headers: asSeat, body, outsider: this.seat, signal: wanted.signal });
    } finally {
      this.#unanswered--;
      if (signal.aborted) wanted.abort();
      signal.addEventListener("abort", () => wanted.abort());
    }
  }
}
