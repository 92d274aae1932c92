// Wires the page up. The server draws everything and knows the rules; these scripts only carry things to and fro.

import { submit } from "./actions.js";
import { follow, page } from "./live.js";
import { drawPreview, drawPreviews, formChanged } from "./previews.js";

function restoreRealDice() {
  const toggle = document.getElementById("real-dice");
  if (toggle) toggle.checked = localStorage.realDice === "true";
}

// A phone that has been scrolled down the log must still show that it is wanted.
let lastCall;
function showNewCall() {
  const call = document.querySelector("#call > .call")?.id;
  if (call && call !== lastCall) scrollTo(0, 0);
  lastCall = call;
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.hasAttribute("data-body")) return;
  event.preventDefault();
  if (!form.hasAttribute("data-preview-only")) submit(form, event.submitter);
});

addEventListener("input", ({ target }) => {
  if (target.id === "real-dice") localStorage.realDice = target.checked;
  if (target.form) formChanged(target.form, { typing: !target.matches("select, [type=radio], [type=checkbox]") });
});

addEventListener("click", ({ target }) => {
  if (target.dataset.draws) drawPreview(document.getElementById(target.dataset.draws));
});

addEventListener("beforeunload", (event) => {
  const drafts = [...document.querySelectorAll("[data-precious] textarea")];
  if (drafts.some((draft) => draft.value !== draft.defaultValue)) event.preventDefault();
});

if (page) {
  restoreRealDice();
  drawPreviews(":not([data-on-request])");
  page.addEventListener("updated", () => {
    restoreRealDice();
    showNewCall();
    drawPreviews("[data-follows]");
  });
  follow();
}
