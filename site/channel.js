// How this browser's pages reach the table, which runs in a worker of one tab: over a channel that they all share.

import { nameOf } from "./place.js";
import { Answerer, Caller } from "./wire.js";

// The tab that holds this lock runs the table.
export const RUNNING = nameOf("running");

export const openChannel = () => new BroadcastChannel(nameOf("table"));

// Returns a function like fetch. A request that was waiting when a table started is one that it never heard.
export function connect() {
  // This names both the channel of its replies, and a lock that it holds for as long as it lives.
  const callerName = nameOf(`caller ${crypto.randomUUID()}`);
  const channel = openChannel();
  const caller = new Caller((message) => channel.postMessage({ ...message, callerName }));
  const replies = new BroadcastChannel(callerName);
  replies.onmessage = ({ data }) => caller.hear(data);
  channel.onmessage = ({ data }) => {
    if (data.kind === "started") caller.failAll();
    // No window may go on with the old scripts.
    if (data.kind === "new version" && globalThis.top === globalThis) location.reload();
  };
  const holding = new Promise((held) => navigator.locks.request(callerName, () => new Promise(() => held())));
  return async (path, options) => {
    await holding;
    return caller.send(path, options);
  };
}

// The table's end.
export function listen(answer) {
  const [channel, answerers] = [openChannel(), new Map()];

  function answererFor(callerName) {
    if (!answerers.has(callerName)) {
      const replies = new BroadcastChannel(callerName);
      let isOpen = true;
      answerers.set(callerName, new Answerer((message) => isOpen && replies.postMessage(message), answer));
      // Getting the caller's lock means that it has gone.
      navigator.locks.request(callerName, () => {
        answerers.get(callerName).hangUp();
        answerers.delete(callerName);
        isOpen = false;
        replies.close();
      });
    }
    return answerers.get(callerName);
  }

  channel.onmessage = ({ data }) => {
    if (data.kind === "roll call") channel.postMessage({ kind: "present" });
    if (data.callerName) answererFor(data.callerName).hear(data);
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
