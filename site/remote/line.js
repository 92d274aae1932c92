// The phone's end: finds the referee, and finds them again after any break.

import { Caller } from "../wire.js";
import { Relays } from "./relays.js";
import { isReferee } from "./signature.js";

const MOST_BYTES = 16_000_000;
const LOOKING_MS = 5000;
const PING_MS = 3000;
// A relay's socket can die with no sign. The wait grows, as a phone whose clock is ahead hears nothing for that long.
const FIRST_REDIAL_MS = 30_000;
const LAST_REDIAL_MS = 480_000;

export class Line {
  #link;
  #onState;
  #relays;
  #referee = null;
  #caller = null;
  #waiting = [];
  // What this try has found out, which says more than that nobody has answered.
  #news = null;
  #isShut = false;
  #lookingTimer;
  #redialTimer;

  // `onState` hears "connected", or else one of the reasons in words.js.
  constructor(link, onState) {
    [this.#link, this.#onState] = [link, onState];
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    addEventListener("online", () => this.#check());
    this.#dial();
  }

  // Like fetch, but it waits for the referee to be found. It fails if they are lost before it has been answered.
  async send(path, options) {
    while (!this.#caller) await new Promise((resolve) => this.#waiting.push(resolve));
    return this.#caller.send(path, options);
  }

  #dial(patience = FIRST_REDIAL_MS) {
    this.#stopTimers();
    this.#relays?.close();
    this.#relays = new Relays(this.#link.servers);
    this.#news = null;
    const onProgress = (progress) => this.#referee || (progress === "connecting" && this.#news) || this.#say((this.#news = progress));
    // If Trystero could not be loaded or started, no relay answers, and that is said below.
    this.#relays.enter(this.#link, { mostBytes: MOST_BYTES, onPeer: (peer) => this.#meet(peer), onProgress }).catch(() => null);
    this.#lookingTimer = setInterval(() => this.#say(this.#news ?? (this.#relays.anyAnswers ? "nobody" : "no relay")), LOOKING_MS);
    this.#redialTimer = setTimeout(() => this.#dial(Math.min(2 * patience, LAST_REDIAL_MS)), patience);
  }

  // Anyone with the link can come to its room. All but the referee are ignored, and are sent nothing.
  #meet(peer) {
    this.#news = null;
    peer.onMessage = async ({ kind, proof, version }) => {
      peer.onMessage = () => {};
      if (kind === "hello" && (await isReferee(peer.connection, this.#link.keyId, proof)) && !peer.isClosed) this.#sitAt(peer, version);
    };
  }

  // The latest to prove themselves is the one, as a tab that was reloaded may not yet be known to have gone.
  #sitAt(referee, version) {
    this.#stopTimers();
    this.#lose();
    [this.#referee, this.#isShut] = [referee, false];
    referee.post({ kind: "hello", version: PHONES_VERSION });
    referee.onClose = () => {
      if (this.#referee !== referee) return;
      this.#lose();
      this.#say("looking");
      this.#dial();
    };
    if (version !== PHONES_VERSION) return this.#say("other version");
    const caller = (this.#caller = new Caller((message) => referee.post(message)));
    referee.onMessage = (message) => {
      if (message.kind !== "shut") return caller.hear(message);
      this.#isShut = true;
      referee.close();
    };
    this.#say("connected");
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #lose() {
    this.#caller?.failAll();
    this.#caller = this.#referee = null;
  }

  // After a sleep or a change of network, a connection can look open for many seconds more.
  #check() {
    const referee = this.#referee;
    if (!referee) return this.#dial();
    const timer = setTimeout(() => referee.close(), PING_MS);
    referee.ping().then(() => clearTimeout(timer), () => referee.close());
  }

  #say(state) {
    this.#onState(this.#isShut ? "shut" : state);
  }

  #stopTimers() {
    clearInterval(this.#lookingTimer);
    clearTimeout(this.#redialTimer);
  }
}
