// The messages that float at the foot of the window: what was "told", and why something was "refused".

// A message that is going still catches taps for this long, as a finger may be on its way to it.
const FADING_MS = 400;

const timers = {};
const boxOf = (id) => document.getElementById(id);

// An `offer` is a button to put after the words: its `textContent` and its `onclick`.
export function say(id, text, offer = null) {
  boxOf(id).textContent = text;
  boxOf(id).classList.remove("fading");
  if (offer) boxOf(id).append(Object.assign(document.createElement("button"), { className: "small" }, offer));
  after((offer ? 20000 : 5000) + 50 * text.length, id, () => putAway(id));
}

export function putAway(id) {
  if (boxOf(id).matches(":empty, .fading")) return;
  boxOf(id).classList.add("fading");
  after(FADING_MS, id, () => boxOf(id).replaceChildren());
}

function after(ms, id, deed) {
  clearTimeout(timers[id]);
  timers[id] = setTimeout(deed, ms);
}

export function tellOnNextPage(notices) {
  if (notices?.length) sessionStorage.told = notices.join("\n");
}

export function tellWhatTheLastPageLeft() {
  say("told", sessionStorage.told ?? "");
  delete sessionStorage.told;
}

for (const id of ["told", "refused"]) boxOf(id).addEventListener("click", () => putAway(id));
// What was told may lie over the buttons that are wanted next, so a tap anywhere else puts it away too.
addEventListener("pointerdown", ({ target }) => target.closest(".messages") || putAway("told"));
