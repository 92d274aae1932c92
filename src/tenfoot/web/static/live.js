// Follows the table: each message is the whole page as it now stands.

import { morph } from "./morph.js";
import { eventsOf, post, reasonFor, send } from "./requests.js";

const RETRY_MS = 1000;
const SILENCE_MS = 25000; // the server pings well within this
const OUT_OF_TOUCH = "Out of touch with the table. Trying again…";

export const page = document.getElementById("page");
// One browser can hold several seats, so a player's page says which it is, and keeps that in its address.
export const asWhom = page?.dataset.seat ? `?${page.dataset.seat}` : "";
if (asWhom) history.replaceState(null, "", asWhom);

let connection, timer;

export function seen() {
  return page?.querySelector("[data-seen]").dataset.seen;
}

export function follow() {
  // A hidden page gives up its connection, as a browser allows only six. It catches up when it is looked at.
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("online", reconnect);
  reconnect();
}

export async function reconnect() {
  connection?.abort();
  clearTimeout(timer);
  if (document.hidden) return;
  reconnectIn(SILENCE_MS);
  const { signal } = (connection = new AbortController());
  await listen(signal).catch(() => null);
  if (signal.aborted) return;
  reconnectIn(RETRY_MS);
  sayWhyCutOff();
}

async function listen(signal) {
  const response = await send(`/live/${page.dataset.screen}${asWhom || location.search}`, { signal });
  for await (const { name, data } of eventsOf(response)) {
    reconnectIn(SILENCE_MS);
    if (name === "view") show(data);
    if (name === "closed") location.reload();
    // The server cannot tell that a phone has lost its Wi-Fi, except by its silence.
    if (name === "ping" && asWhom) answerPing();
  }
}

function show(html) {
  document.getElementById("offline").textContent = "";
  morph(page, html);
  page.dispatchEvent(new Event("updated"));
}

const answerPing = () => post(`/live/here${asWhom}`, {}).catch(() => null);

// A stream does not say why it failed. A link that is dead for good has a page of its own.
async function sayWhyCutOff() {
  const offline = document.getElementById("offline");
  offline.textContent ||= OUT_OF_TOUCH;
  const response = await answerPing();
  if (response?.status === 401 && !response.headers.has("Retry-After")) return location.reload();
  const reason = response?.ok === false ? await reasonFor(response) : OUT_OF_TOUCH;
  if (offline.textContent) offline.textContent = reason;
}

function reconnectIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(reconnect, delay);
}
