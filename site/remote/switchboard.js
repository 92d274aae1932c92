// In the tab that runs the table: keeps a room open for each seat that has been invited, and no socket if none has.

import { eventsOf, pause } from "../../src/tenfoot/web/static/requests.js";
import { connect } from "../channel.js";
import { Relays } from "./relays.js";
import { SeatRoom } from "./seat_room.js";

const RETRY_MS = 250;
const REPORT_EVERY_MS = 1000;
const RELAYS_PATIENCE_MS = 5000;

// Goes on until `turn`, a signal, ends.
export async function answerPhones(turn) {
  const send = connect();
  const switchboard = new Switchboard(send);
  const reporting = setInterval(() => switchboard.report(), REPORT_EVERY_MS);
  addEventListener("beforeunload", (event) => switchboard.hasPhones && event.preventDefault(), { signal: turn });
  while (!turn.aborted) {
    try {
      for await (const { name, data } of eventsOf(await send("/remote/invitations", { signal: turn }))) {
        if (name === "view") await switchboard.follow(data);
      }
    } catch {
      // The table is starting, or starting again.
    }
    await pause(RETRY_MS);
  }
  clearInterval(reporting);
  switchboard.hangUp();
}

class Switchboard {
  #send;
  #rooms = new Map();
  #relays = null;
  #servers;
  #relaysLastAnswered;
  #lastReport = JSON.stringify({ no_relay: false, seats: {} });

  constructor(send) {
    this.#send = send;
  }

  get hasPhones() {
    return [...this.#rooms.values()].some((room) => room.isOccupied);
  }

  async follow({ servers, invitations }) {
    const ended = [...this.#rooms].filter(([token]) => !invitations.some((each) => each.token === token));
    for (const [token] of ended) this.#rooms.delete(token);
    await Promise.allSettled(ended.map(([, room]) => room.shut()));
    if (!invitations.length || JSON.stringify(servers) !== this.#servers) this.hangUp();
    for (const invitation of invitations.filter(({ token }) => !this.#rooms.has(token))) {
      this.#relays ??= this.#reach(servers);
      this.#rooms.set(invitation.token, new SeatRoom(this.#relays, invitation, this.#send));
    }
  }

  // Tells the Seats page what has gone wrong, whenever that changes.
  async report() {
    if (!this.#relays || this.#relays.anyAnswers) this.#relaysLastAnswered = Date.now();
    const body = JSON.stringify({
      no_relay: Date.now() - this.#relaysLastAnswered > RELAYS_PATIENCE_MS,
      seats: Object.fromEntries([...this.#rooms.values()].map((room) => [room.seat, room.trouble])),
    });
    if (body === this.#lastReport) return;
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body };
    if ((await this.#send("/remote/troubles", options).catch(() => null))?.ok) this.#lastReport = body;
  }

  hangUp() {
    this.#rooms.clear();
    this.#relays?.close();
    this.#relays = null;
  }

  #reach(servers) {
    this.#servers = JSON.stringify(servers);
    this.#relaysLastAnswered = Date.now();
    return new Relays(servers);
  }
}
