// An element with data-preview is drawn by the server from the form named in data-from, as that form changes.

import { bodyOf } from "./forms.js";
import { morph } from "./morph.js";
import { post, reasonFor } from "./requests.js";

const TYPING_MS = 250;

const underWay = new Map();
const outdated = new Set();
const typingTimers = new WeakMap();

export function formChanged(form, { typing }) {
  const draw = () => drawPreviews(`[data-from="${form.getAttribute("id")}"]:not([data-on-request])`);
  clearTimeout(typingTimers.get(form));
  if (typing) typingTimers.set(form, setTimeout(draw, TYPING_MS));
  else draw();
}

export function drawPreviews(selector) {
  document.querySelectorAll(`[data-preview]${selector}`).forEach(drawPreview);
}

// One request at a time for each preview. Changes made meanwhile are drawn by a single one more.
export function drawPreview(preview) {
  outdated.add(preview);
  if (!underWay.has(preview)) underWay.set(preview, catchUp(preview));
}

export function previewsDrawn(form) {
  return underWay.get(form.querySelector("[data-follows]"));
}

async function catchUp(preview) {
  preview.setAttribute("aria-busy", "true");
  while (outdated.delete(preview)) {
    const body = bodyOf(document.getElementById(preview.dataset.from), null, { preview: true });
    try {
      const response = await post(preview.dataset.preview, body);
      if (response.ok) morph(preview, await response.text());
      else showTrouble(preview, await reasonFor(response));
    } catch {
      // The page already says that it is out of touch, and what was drawn may hold typing.
    }
  }
  preview.removeAttribute("aria-busy");
  underWay.delete(preview);
}

function showTrouble(preview, text) {
  preview.replaceChildren(Object.assign(document.createElement("p"), { className: "trouble", textContent: text }));
}
