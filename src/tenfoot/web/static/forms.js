// Turns a form into JSON.
//
// data-body on the form, on a chosen radio button or on the button pressed is JSON to start from or to add.
// A name is a path, such as fields.attacks.0.name; [] at its end adds to a list. A blank box gives nothing, unless it
// has data-always. A name that starts with _ is only for previews, and data-changes-only leaves out what is untouched,
// but for a box whose data-goes-with names one that is not. data-gathers adds the forms that it selects to `each`.
// A row with data-needs-first gives nothing if its first box has been cleared, or if it is blank and untouched.
// data-key stands for the last part of a path, and may hold anything. A box with data-only-with counts only when the
// button with that id is pressed.

export function bodyOf(form, submitter = null, { preview = false } = {}) {
  const body = JSON.parse(form.dataset.body);
  const controls = [...form.elements].filter((each) => each.name && each.matches("input, select, textarea"));
  const changed = new Set(controls.filter(isChanged).map((each) => each.name));
  for (const control of submitter ? [...controls, submitter] : controls) {
    if ((control.type === "radio" && !control.checked) || isLeftOut(control.closest("[data-needs-first]"))) continue;
    const wanted = changed.has(control.name) || changed.has(control.dataset.goesWith);
    if (control.dataset.onlyWith && control.dataset.onlyWith !== submitter?.id) continue;
    if (form.hasAttribute("data-changes-only") && !wanted) continue;
    if (control.dataset.body) merge(body, JSON.parse(control.dataset.body));
    else if (control.name && (preview || !control.name.startsWith("_"))) read(body, control);
  }
  for (const other of form.dataset.gathers ? document.querySelectorAll(form.dataset.gathers) : []) {
    const { do: _, ...part } = bodyOf(other);
    body.each.push(part);
  }
  return withoutGaps(body);
}

function isLeftOut(row) {
  const [first, ...others] = row?.querySelectorAll("input, select") ?? [];
  return first?.value.trim() === "" && (first.defaultValue !== "" || !others.some(isChanged));
}

const usualOption = (select) => Math.max(0, [...select.options].findIndex((option) => option.defaultSelected));

export function showDefault(control) {
  if (control.options) control.selectedIndex = usualOption(control);
  else Object.assign(control, { value: control.defaultValue, checked: control.defaultChecked });
}

export function isChanged(control) {
  if (control.options) return control.selectedIndex !== usualOption(control);
  // A box to tick has the value "on" and the default "", touched or not.
  if (control.matches("[type=checkbox], [type=radio]")) return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

function read(body, control) {
  const isList = control.name.endsWith("[]");
  const path = control.name.replace(/^_|\[\]$/g, "").split(".");
  const named = path.pop();
  const last = control.dataset.key ?? named;
  const isNone = isList && control.type === "number" && control.valueAsNumber === 0;
  const blank = control.value.trim() === "" || isNone || (control.type === "checkbox" && !control.checked);
  const holder = path.reduce((outer, part) => (outer[part] ??= {}), body);
  if (isList) {
    if (!blank || "always" in control.dataset) holder[last] ??= [];
    if (!blank) holder[last].push(control.value + (control.dataset.suffix ?? ""));
  } else if (control.type === "checkbox") holder[last] = control.checked;
  else if (blank && !("always" in control.dataset)) delete holder[last];
  else if ("commas" in control.dataset) holder[last] = control.value.split(",").map((item) => item.trim()).filter(Boolean);
  else holder[last] = control.type === "number" ? control.valueAsNumber : control.value;
}

function merge(body, more) {
  for (const [name, value] of Object.entries(more)) {
    if (value === null) delete body[name];
    else body[name] = value.constructor === Object ? { ...body[name], ...value } : value;
  }
}

// Numbered parts of a path make a list, and a row that was left blank drops out of it.
function withoutGaps(value) {
  if (value === null || typeof value !== "object") return value;
  const entries = Object.entries(value).map(([name, each]) => [name, withoutGaps(each)]);
  if (!Array.isArray(value) && !(0 in value)) return Object.fromEntries(entries);
  return entries.map(([, each]) => each).filter((each) => JSON.stringify(each) !== "{}");
}
