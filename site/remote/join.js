// The page that a seat's link opens. It keeps the line to the referee, and says how that stands.

import { Line } from "./line.js";
import { readLink } from "./link.js";
import { applyTheme, Sandbox } from "./sandbox.js";
import { REASONS } from "./words.js";

const byId = (id) => document.getElementById(id);

// In place of the seat, or above it if the seat is only out of touch.
function showReason(state) {
  const [heading, advice] = REASONS[state] ?? ["", ""];
  byId("door").hidden = state === "connected";
  byId("heading").textContent = heading;
  byId("advice").textContent = advice;
}

function join() {
  if (!isSecureContext || !window.RTCPeerConnection || !window.DecompressionStream) return showReason("unfit");
  const link = readLink(location.hash);
  if (!link) return showReason("broken link");
  const sandbox = new Sandbox((path, options) => line.send(path, options));
  const line = new Line(link, (state) => {
    showReason(state);
    if (state === "connected") sandbox.open();
    if (state === "shut" || state === "other version") sandbox.close();
  });
}

addEventListener("hashchange", () => location.reload());
applyTheme();
join();
