// Marks a playtest's figures as out of date, once the boxes, the draft or the table are no longer what was played.

import { page, seen } from "./live.js";
import { stopPreview } from "./previews.js";

const findings = document.getElementById("findings");
const form = document.getElementById(findings.dataset.from);
let playedAt;

function outdate(what) {
  stopPreview(findings);
  const figures = findings.querySelector("#so-far:not(.outdated)");
  if (!figures) return;
  figures.classList.add("outdated");
  // A typical run would now be played under other rules, or by another party.
  for (const each of figures.querySelectorAll(":scope > details[id^=run-], #how-far")) each.remove();
  const textContent = `Out of date: ${what} since this was played. Play it out again.`;
  figures.before(Object.assign(document.createElement("p"), { className: "reminder", role: "status", textContent }));
}

addEventListener("click", ({ target }) => {
  if (target.dataset.draws === findings.id) playedAt = seen();
});

addEventListener("input", ({ target }) => {
  if (target.form === form) outdate("the expedition has changed");
  else if (form.dataset.gathers && target.form?.matches(form.dataset.gathers)) outdate("the draft has changed");
});

page?.addEventListener("updated", () => playedAt !== seen() && outdate("the campaign has changed"));
