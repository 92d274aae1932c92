// Follows the table: each message is the whole page as it now stands.

import { morph } from "./morph.js";

const RETRY_MS = 1000;
const SILENCE_MS = 25000; // the server pings well within this

export const page = document.getElementById("page");
// A referee who tries a player's link has both cookies.
export const asWhom = page?.dataset.screen === "seat" ? "?as=player" : "";

let source, timer;

export function seen() {
  return page?.querySelector("[data-seen]").dataset.seen;
}

export function follow() {
  // A hidden page gives up its connection, as a browser allows only six. It catches up when it is looked at.
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("online", reconnect);
  reconnect();
}

export function reconnect() {
  source?.close();
  clearTimeout(timer);
  if (document.hidden) return;
  reconnectIn(SILENCE_MS);
  source = new EventSource(`/live/${page.dataset.screen}${asWhom || location.search}`);
  source.addEventListener("ping", () => reconnectIn(SILENCE_MS));
  source.addEventListener("closed", () => location.reload());
  source.addEventListener("view", ({ data }) => {
    reconnectIn(SILENCE_MS);
    document.getElementById("offline").textContent = "";
    morph(page, JSON.parse(data));
    page.dispatchEvent(new Event("updated"));
  });
  source.addEventListener("error", () => {
    source.close();
    document.getElementById("offline").textContent = "Out of touch with the table. Trying again…";
    reconnectIn(RETRY_MS);
  });
}

function reconnectIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(reconnect, delay);
}
