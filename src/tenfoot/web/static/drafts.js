// Keeps what is typed in a form until it is saved, as a page can go with no chance to ask: by Back, or dropped by a tablet.
// The form has a label, made by `keep_draft` in parts/forms.html, which says what the typing is for.
// Each tab writes to a slot of its own, which it holds while it is open, so that no tab overwrites another's draft.

import { isChanged } from "./forms.js";
import { say } from "./messages.js";

// Leave to replace something is given afresh each time.
const BOXES = ":is(input, select, textarea)[name]:not([type=file], [name=replace])";
const ROWS = "[data-needs-first]";

const labels = () => [...document.querySelectorAll("[data-draft]")];
const labelOf = (form) => form.querySelector("[data-draft]");
const formOf = (label) => label.closest("form");
const campaign = document.querySelector("[data-campaign]")?.dataset.campaign;
export const stem = (form) => `draft ${campaign}: ${labelOf(form).dataset.draft}`;
const isSlotOf = (form, name) => name === stem(form) || name.startsWith(`${stem(form)} #`);
const slotsOf = (form) => Object.keys(localStorage).filter((name) => isSlotOf(form, name)).sort().reverse();
const isHeld = (slot) => `held ${slot}` in localStorage;

// Both are by stem, as an update may draw a form anew. A slot that another tab holds is only copied.
const ownSlots = new Map();
const copiedSlots = new Map();
const labelsSeen = new WeakSet();

// Boxes and slots

const changedBoxes = (form) => [...form.querySelectorAll(BOXES)].filter(isChanged);
const isTick = (box) => box.type === "checkbox";
const typed = (form) => JSON.stringify(changedBoxes(form).map((box) => [nameOf(box), box.value, ...(isTick(box) ? [box.checked] : [])]));
const subjectOf = (row) => row.querySelector("input").defaultValue;

// A row may move when its form is drawn anew, so its boxes go by what it is about, and not by its number.
function nameOf(box) {
  const row = box.closest(ROWS);
  if (!row) return box.name;
  const alike = [...box.form.querySelectorAll(ROWS)].filter((each) => subjectOf(each) === subjectOf(row));
  return { subject: subjectOf(row), place: alike.indexOf(row), part: box.name.replace(/\.\d+\./, ".") };
}

function fill(form, slot) {
  const boxes = [...form.querySelectorAll(BOXES)];
  const isCalled = (box, name) => JSON.stringify(nameOf(box)) === JSON.stringify(name);
  for (const [name, value, checked] of JSON.parse(localStorage[slot])) {
    const box = boxes.find((each) => isCalled(each, name) && (!isTick(each) || each.value === value));
    if (box) Object.assign(box, isTick(box) ? { checked } : { value });
    else if (name.subject) say("refused", `${name.subject} is no longer listed, so your change to it was dropped.`);
  }
}

function hold(form, slot) {
  localStorage[`held ${slot}`] = "yes";
  ownSlots.set(stem(form), slot);
  sessionStorage[stem(form)] = slot;
}

function letGo(slot) {
  delete localStorage[`held ${slot}`];
}

export function keepDraft(form) {
  if (!labelOf(form)) return;
  if (changedBoxes(form).length === 0) return forgetDraft(form);
  try {
    if (!ownSlots.has(stem(form))) hold(form, `${stem(form)} #${Date.now()}`);
    localStorage[ownSlots.get(stem(form))] = typed(form);
    noteUnsaved(form);
  } catch {
    forgetDraft(form);
    say("refused", "That is too long for this browser to keep as a draft. Save it before you leave the page.");
  }
}

export function forgetDraft(form) {
  if (!labelOf(form)) return;
  for (const slots of [ownSlots, copiedSlots]) delete localStorage[slots.get(stem(form))];
  copiedSlots.delete(stem(form));
  delete sessionStorage[`unsaved ${stem(form)}`];
  form.querySelector("[data-if-restored]").hidden = true;
}

// Bringing drafts back

// Fills in each form that is new to the page, and gives those that had a draft.
export function restoreDrafts() {
  const fresh = labels().filter((label) => !labelsSeen.has(label));
  for (const label of fresh) labelsSeen.add(label);
  const restored = fresh.map(formOf).filter(restore);
  fresh.map(formOf).forEach(offerOthers);
  return restored;
}

function restore(form) {
  const [slots, own] = [slotsOf(form), sessionStorage[stem(form)]];
  const slot = own ? slots.find((each) => each === own) : (slots.find((each) => !isHeld(each)) ?? slots[0]);
  if (!slot) return false;
  take(form, slot);
  // It was saved after all, as the page was being left.
  if (changedBoxes(form).length === 0) return forgetDraft(form);
  for (let part = form; part; part = part.parentElement) if (part.matches("details")) part.open = true;
  if (sessionStorage.wantedDraft === stem(form)) {
    form.scrollIntoView({ block: "center" });
    delete sessionStorage.wantedDraft;
  }
  return true;
}

function take(form, slot) {
  fill(form, slot);
  form.querySelector("[data-if-restored]").hidden = false;
  if (!isHeld(slot)) hold(form, slot);
  else if (slot !== ownSlots.get(stem(form))) copiedSlots.set(stem(form), slot);
}

function offerOthers(form) {
  const offer = form.querySelector("[data-if-others]");
  const others = slotsOf(form).filter((slot) => slot !== ownSlots.get(stem(form)) && localStorage[slot] !== typed(form));
  offer.hidden = others.length === 0;
  offer.querySelector("button").onclick = () => {
    // What was in the boxes stays in its slot, and is offered in turn.
    letGo(ownSlots.get(stem(form)));
    for (const slots of [ownSlots, copiedSlots]) slots.delete(stem(form));
    form.reset();
    take(form, others.at(-1));
    form.querySelector(BOXES).dispatchEvent(new Event("input", { bubbles: true }));
    offerOthers(form);
  };
}

// Saying that a draft was left behind

function noteUnsaved(form) {
  const { what } = labelOf(form).dataset;
  if (what) sessionStorage[`unsaved ${stem(form)}`] = JSON.stringify({ stem: stem(form), what, address: location.href });
}

// Once for each, when its form is no longer on the page. Only the referee's screen says it, as it may name a secret.
export function tellOfDraftsLeft() {
  if (!campaign) return;
  const present = labels().map((label) => `unsaved ${stem(formOf(label))}`);
  const notes = Object.keys(sessionStorage).filter((name) => name.startsWith("unsaved ") && !present.includes(name));
  const left = notes.map((name) => JSON.parse(sessionStorage[name]));
  if (left.length === 0) return;
  for (const name of notes) delete sessionStorage[name];
  const onclick = () => {
    sessionStorage.wantedDraft = left[0].stem;
    location.assign(left[0].address);
  };
  const offer = left[0].address !== location.href && { textContent: "Go back to it", onclick };
  say("refused", `You have not saved ${left.map((each) => each.what).join(", or ")}. What you typed is kept.`, offer);
}

addEventListener("pagehide", () => ownSlots.forEach(letGo));

// A page that comes back by the Back button may find its slot taken or changed, and then starts another.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  const before = new Map(ownSlots);
  ownSlots.clear();
  for (const form of labels().map(formOf)) {
    const slot = before.get(stem(form));
    if (!isHeld(slot) && localStorage[slot] === typed(form)) hold(form, slot);
  }
  tellOfDraftsLeft();
});

addEventListener("storage", ({ key, oldValue, newValue }) => {
  // A tab that copied this slot cannot tell whether its holder is still open, and removes it when it has done.
  if (newValue === null && [...ownSlots.values()].includes(key)) localStorage[key] = oldValue;
  labels().map(formOf).forEach(offerOthers);
});
