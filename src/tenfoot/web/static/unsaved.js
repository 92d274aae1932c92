// Stops a tap from leaving the page while a form with data-unsaved, which says what it is for, has changes in it.
// The browser's own warning is not used, as a tablet never shows it.

import { say } from "./messages.js";
import { isChanged } from "./forms.js";

const LEAVES = 'a[href]:not([target], [href^="#"]), [data-opens] [data-room]';

const hasChanges = (form) => [...form.querySelectorAll("input, select, textarea")].some(isChanged);

function stopIfUnsaved(event) {
  const way = event.target.closest?.(LEAVES);
  const forms = way ? [...document.querySelectorAll("form[data-unsaved]")].filter(hasChanges) : [];
  if (forms.length === 0) return;
  event.preventDefault();
  event.stopPropagation();
  const onclick = () => {
    for (const form of forms) form.reset();
    way.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  };
  say("refused", `You have not saved ${forms.map((form) => form.dataset.unsaved).join(" or ")}.`, { textContent: "Leave anyway", onclick });
  forms[0].scrollIntoView({ block: "nearest" });
}

addEventListener("click", stopIfUnsaved, { capture: true });
