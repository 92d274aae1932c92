// How this browser's pages reach the table, which runs in a worker of one tab: over a channel that they all share.

import { nameOf } from "./place.js";
import { Answerer, Caller } from "./wire.js";

// The tab that holds this lock runs the table.
export const RUNNING = nameOf("running");

export const openChannel = () => new BroadcastChannel(nameOf("table"));

// Returns a function like fetch. A request that was waiting when a table started is one that it never heard.
export function connect() {
  const channel = openChannel();
  const caller = new Caller((message) => channel.postMessage(message));
  channel.onmessage = ({ data }) => {
    if (data.kind === "started") caller.failAll();
    // No window may go on with the old scripts.
    if (data.kind === "new version" && globalThis.top === globalThis) location.reload();
    caller.hear(data);
  };
  const callerLock = nameOf(`caller ${crypto.randomUUID()}`);
  const holding = new Promise((held) => navigator.locks.request(callerLock, () => new Promise(() => held())));
  return async (path, options) => {
    await holding;
    return caller.send(path, { ...options, callerLock });
  };
}

// The table's end. Each caller holds a lock for as long as it lives, so getting that lock means that it has gone.
export function listen(answer) {
  const channel = openChannel();
  const answerer = new Answerer((message) => channel.postMessage(message), answer);
  const callers = new Set();
  channel.onmessage = ({ data }) => {
    const { callerLock } = data;
    if (callerLock && !callers.has(callerLock)) {
      callers.add(callerLock);
      navigator.locks.request(callerLock, () => {
        callers.delete(callerLock);
        answerer.hangUp((request) => request.callerLock === callerLock);
      });
    }
    if (data.kind === "roll call") channel.postMessage({ kind: "present" });
    answerer.hear(data);
  };
  channel.postMessage({ kind: "started" });
  return channel;
}

// Whether one of these kinds of message is heard, within so many milliseconds of posting `question`.
export async function isAnswered(question, kinds, patience) {
  const channel = openChannel();
  const answered = await new Promise((resolve) => {
    channel.onmessage = ({ data }) => kinds.includes(data.kind) && resolve(true);
    channel.postMessage({ kind: question });
    setTimeout(resolve, patience, false);
  });
  channel.close();
  return answered;
}
