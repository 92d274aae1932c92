// Keeps what is typed in a form with data-draft, as a tablet drops a page without a word of warning.

const boxes = (form) => [...form.querySelectorAll("input:not([type=checkbox]), textarea")];
const place = (form) => `draft ${form.dataset.draft}`;

export function keepDraft(form) {
  if (!form.dataset.draft) return;
  if (boxes(form).every((box) => box.value === box.defaultValue)) return forgetDraft(form);
  localStorage[place(form)] = JSON.stringify(boxes(form).map((box) => [box.name, box.value]));
}

export function forgetDraft(form) {
  if (form.dataset.draft) delete localStorage[place(form)];
}

export function restoreDrafts() {
  for (const form of document.querySelectorAll("[data-draft]")) {
    const kept = JSON.parse(localStorage[place(form)] ?? "[]");
    for (const [name, value] of kept) form.elements[name].value = value;
    form.querySelector("[data-if-restored]").hidden = kept.length === 0;
  }
}
