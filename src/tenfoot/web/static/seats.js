// Copies a seat's link, to be sent to its player.

import { say } from "./messages.js";

// A page that is reached over Wi-Fi has no navigator.clipboard.
addEventListener("click", ({ target }) => {
  if (!target.hasAttribute("data-copies")) return;
  getSelection().selectAllChildren(target.closest("details").querySelector("a.link"));
  say("told", document.execCommand("copy") ? "Copied." : "It is selected. Copy it from there.");
});
