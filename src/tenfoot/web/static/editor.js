// The rulebook editor: its line numbers, its marks, and the panel beside it. main.js has restored any draft by now.

import { stem } from "./drafts.js";
import { formChanged } from "./previews.js";
import { post, reasonFor } from "./requests.js";

const byId = (id) => document.getElementById(id);
const [draft, source, proof, trial] = ["draft", "source", "proof", "trial"].map(byId);
const made = (tag, properties) => Object.assign(document.createElement(tag), properties);
const lineHeight = () => parseFloat(getComputedStyle(source).lineHeight);
const lineAt = (offset) => source.value.slice(0, offset).split("\n").length;

// Line numbers and marks

let linesNumbered = 0;
function numberLines() {
  const count = lineAt(source.value.length);
  if (count !== linesNumbered) byId("line-numbers").textContent = Array.from({ length: count }, (_, at) => at + 1).join("\n");
  linesNumbered = count;
  keepLevel();
}

function keepLevel() {
  byId("ruling").style.top = `${-source.scrollTop}px`;
}

function markFaults() {
  const lines = new Set([...proof.querySelectorAll("[data-line]")].map((each) => each.dataset.line));
  byId("faulty-lines").replaceChildren(...[...lines].map((line) => {
    const mark = made("div");
    mark.style.setProperty("--number", line);
    mark.append(made("b", { textContent: line }));
    return mark;
  }));
}

// The line is not selected, as the next key would then wipe it out.
function goToLine(line) {
  const start = source.value.split("\n").slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  source.setSelectionRange(start, start);
  source.focus();
  source.scrollTo(0, (line - 1) * lineHeight() - source.clientHeight / 3);
}

// Recipes

async function insertRecipe(button) {
  const status = button.closest(".recipe").querySelector("[role=status]");
  const say = (textContent, className = "trouble") => Object.assign(status, { textContent, className });
  const before = source.value;
  const added = button.dataset.inserts ? { recipe: button.dataset.inserts } : { example: button.previousElementSibling.textContent };
  const response = await post("/previews/recipe", { ...added, text: before }).catch(() => null);
  if (!response?.ok) return say(response ? await reasonFor(response) : "The table did not answer. Try again.");
  const { text } = await response.json();
  if (source.value !== before) return insertRecipe(button);
  const line = changeTo(text);
  goToLine(line);
  say(`Inserted at line ${line}.`, "success graded");
}

// Types only what differs, so that the browser's own undo takes it back. Gives the first line that is new.
function changeTo(text) {
  const old = source.value;
  let start = 0, kept = 0;
  while (start < old.length && old[start] === text[start]) start++;
  while (kept < old.length - start && old[old.length - 1 - kept] === text[text.length - 1 - kept]) kept++;
  const added = text.slice(start, text.length - kept);
  source.focus();
  source.setSelectionRange(start, old.length - kept);
  if (!document.execCommand("insertText", false, added) || source.value !== text) {
    source.value = text;
    source.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return lineAt(start + added.search(/\S/));
}

// Help

function findInHelp({ target }) {
  const wanted = target.value.trim().toLowerCase();
  for (const topic of byId("help").querySelectorAll(".topic")) {
    const has = (element) => (element.querySelector(":scope > summary") ?? element).textContent.toLowerCase().includes(wanted);
    const entries = [...topic.querySelectorAll(".entry")];
    for (const entry of entries) entry.hidden = !has(topic) && !has(entry);
    topic.hidden = entries.every((entry) => entry.hidden);
    topic.open = wanted !== "";
  }
}

// Rolling and charting

function redrawTrial({ typing }) {
  byId("trial-rolls")?.replaceChildren();
  if (byId("show-trial").checked) formChanged(trial, { typing });
}

function pickOnly(check) {
  const picks = [...trial.querySelectorAll('[name="checks[]"]')];
  for (const pick of picks) {
    if (pick.type === "hidden") pick.remove();
    else pick.checked = pick.value === check;
  }
  // A check that has only just been written has no chip until the form is next drawn.
  if (!picks.some((pick) => pick.checked)) byId("chart").append(made("input", { type: "hidden", name: "checks[]", value: check }));
}

function openTrial(check) {
  byId("show-trial").checked = true;
  byId("show-trial").focus();
  byId("panes").scrollTo(0, 0);
  if (check) pickOnly(check);
  redrawTrial({ typing: false });
}

// A draft that is thrown away can be brought back, for as long as the tab is open

const bin = `thrown away ${stem(draft)}`;
const typedBoxes = () => [...draft.querySelectorAll("input:not([type=checkbox]), textarea")];

function bringBack() {
  const [kept, present] = [JSON.parse(sessionStorage[bin]), typedBoxes().map((box) => box.value)];
  const hasTyping = typedBoxes().some((box) => box.value !== box.defaultValue);
  typedBoxes().forEach((box, at) => (box.value = kept[at]));
  if (hasTyping) sessionStorage[bin] = JSON.stringify(present);
  else delete sessionStorage[bin];
  byId("thrown-away").hidden = !hasTyping;
  source.dispatchEvent(new Event("input", { bubbles: true }));
  source.focus();
}

draft.addEventListener("click", ({ target }) => {
  if (target.hasAttribute("data-discards")) sessionStorage[bin] = JSON.stringify(typedBoxes().map((box) => box.value));
  if (target.matches("#thrown-away button")) bringBack();
});

byId("beside").addEventListener("click", ({ target }) => {
  if (target.dataset.line) goToLine(Number(target.dataset.line));
  if (target.matches("[data-inserts], [data-inserts-example]")) insertRecipe(target);
  if (target.dataset.tries) openTrial(target.dataset.tries);
});

byId("beside").querySelector("[role=radiogroup]").addEventListener("change", () => byId("panes").scrollTo(0, 0));

byId("show-trial").addEventListener("change", () => {
  const nothingPicked = !new FormData(trial).has("checks[]");
  openTrial(nothingPicked && proof.querySelector("[data-tries]")?.dataset.tries);
});

byId("printing").addEventListener("formdata", ({ formData }) => {
  formData.set("name", draft.elements["books.0.name"].value.trim());
  formData.set("text", source.value);
});

draft.addEventListener("input", () => {
  numberLines();
  redrawTrial({ typing: true });
  // Until it is checked again, what is said of the draft is about its last text.
  byId("verdict")?.classList.add("outdated");
});
// Whoever types has done with choosing a rule, and needs to see what it does.
source.addEventListener("keydown", () => byId("show-recipes").checked && (byId("show-odds").checked = true));
byId("help-search").addEventListener("input", findInHelp);
trial.addEventListener("input", () => byId("trial-rolls")?.replaceChildren());
// After Back, a browser may put old typing in the box without a word.
addEventListener("pageshow", numberLines);
source.addEventListener("scroll", keepLevel);
new MutationObserver(markFaults).observe(proof, { subtree: true, childList: true, attributeFilter: ["data-line"] });

byId("thrown-away").hidden = !sessionStorage[bin];
numberLines();
markFaults();
