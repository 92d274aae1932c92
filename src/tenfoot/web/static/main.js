// Wires the page up. The server draws everything and knows the rules; these scripts only carry things to and fro.

import { commandsDone, followAwaited, submit } from "./actions.js";
import { forgetDraft, keepDraft, restoreDrafts, tellOfDraftsLeft } from "./drafts.js";
import { follow, page, seen } from "./live.js";
import { showMap } from "./maps.js";
import { tellWhatTheLastPageLeft } from "./messages.js";
import { drawPreview, drawPreviews, formChanged, stopPreview } from "./previews.js";
import "./rooms.js";
import "./seats.js";

function restoreRealDice() {
  const toggle = document.getElementById("real-dice");
  if (toggle) toggle.checked = localStorage.realDice === "true";
}

// Some pages fill the rest of the window, and the bar takes more lines with a narrow window or a long name.
function followBarHeight() {
  const bar = document.querySelector(".bar");
  if (!bar) return;
  const measure = () => {
    document.documentElement.style.setProperty("--bar-height", `${bar.offsetHeight}px`);
    showMap();
  };
  measure();
  new ResizeObserver(measure).observe(bar);
}

// A phone that has been scrolled down the log must still show that it is wanted.
let lastCall;
function showNewCall() {
  const call = document.querySelector("#call > .call")?.id;
  if (call && call !== lastCall) scrollTo(0, 0);
  lastCall = call;
}

// A form that is drawn anew because it was saved must not get its draft back, so the reply is waited for.
async function followDrafts() {
  await commandsDone();
  for (const form of restoreDrafts()) formChanged(form, { typing: false });
  tellOfDraftsLeft();
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.hasAttribute("data-body")) return;
  event.preventDefault();
  if (!form.hasAttribute("data-preview-only")) submit(form, event.submitter);
});

addEventListener("input", ({ target }) => {
  if (target.id === "real-dice") localStorage.realDice = target.checked;
  if (target.form) keepDraft(target.form);
  if (target.form) formChanged(target.form, { typing: !target.matches("select, [type=radio], [type=checkbox]") });
});

addEventListener("click", ({ target }) => {
  const preview = document.getElementById(target.dataset.draws ?? target.dataset.stops);
  if (preview) stopPreview(preview);
  if (target.dataset.draws) drawPreview(preview);
  if (target.hasAttribute("data-discards")) {
    forgetDraft(target.form);
    target.form.reset();
    location.reload();
  }
});

// Enter in a search box gives no command. It moves on to the first thing found, and picks that if it can be picked.
addEventListener("keydown", async (event) => {
  if (event.key !== "Enter" || !event.target.dataset.finds) return;
  event.preventDefault();
  const found = document.getElementById(event.target.dataset.finds);
  await drawPreview(found);
  const first = found.querySelector("input");
  first?.focus();
  if (first?.type === "radio") first.click();
});

addEventListener("toggle", ({ target }) => drawPreviews(":not([data-on-request])", target), { capture: true });

// One player must not scan another's code. Safari opens only one <details> of a name from version 17.2.
function closeOthersOfItsName({ target }) {
  const name = target.open && target.getAttribute("name");
  if (name) for (const each of document.getElementsByName(name)) each.open = each === target;
}
addEventListener("toggle", closeOthersOfItsName, { capture: true });

if (page) {
  restoreRealDice();
  restoreDrafts();
  new MutationObserver(followDrafts).observe(page, { childList: true, subtree: true });
  followBarHeight();
  showMap();
  tellWhatTheLastPageLeft();
  tellOfDraftsLeft();
  drawPreviews(":not([data-on-request])");
  // The first update only repeats the page, unless the table has changed in between.
  let loadedAt = seen();
  page.addEventListener("updated", () => {
    restoreRealDice();
    showNewCall();
    showMap();
    followAwaited();
    if (seen() !== loadedAt) drawPreviews("[data-follows]");
    loadedAt = null;
    drawPreviews("[data-once-drawn]:empty:not([aria-busy])");
  });
  follow();
}
document.body.removeAttribute("data-busy");
