// Asking the table, and reading what it answers. A path such as /api/die is the table's own, wherever that is hosted.

import { send } from "./connection.js";

export { send };

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function post(path, body, signal) {
  return send(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
}

// A query alone stays on this page.
export function goTo(path) {
  location.assign(path.startsWith("/") ? document.documentElement.dataset.root + path : path);
}

export async function reasonFor(refusal) {
  if (refusal.status === 413) return "That is too long to send. The referee’s files and pastes can be up to 10 MB.";
  return refusal.json().then(({ error }) => error, () => "Tenfoot went wrong there. Its own window may say why.");
}

// Each line of a response that comes bit by bit.
export async function* linesOf(response) {
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  for (let text = "", piece; !(piece = await reader.read()).done; ) {
    const lines = (text + decoder.decode(piece.value, { stream: true })).split(/\r?\n/);
    text = lines.pop();
    yield* lines;
  }
}

// Each server-sent event of a response. The table's events have a name, and then one line of JSON.
export async function* eventsOf(response) {
  let name;
  for await (const line of linesOf(response)) {
    if (line.startsWith("event: ")) name = line.slice("event: ".length);
    if (line.startsWith("data: ")) yield { name, data: JSON.parse(line.slice("data: ".length)) };
  }
}
