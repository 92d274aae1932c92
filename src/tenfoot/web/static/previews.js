// An element with data-preview is drawn by the server: from the form named in data-from, as that form changes, or else
// from its own data-body. One with data-follows is drawn again as the table changes, and one with data-on-request only
// when a button asks. One with data-once-drawn is drawn as soon as it appears, and one with data-streams over and over
// as the server sends it. None is drawn inside a closed panel.

import { keepingCorrections } from "./corrections.js";
import { bodyOf } from "./forms.js";
import { morph } from "./morph.js";
import { linesOf, pause, post, reasonFor } from "./requests.js";

const TYPING_MS = 250;
const RETRY_MS = 1000;

const underWay = new Map();
const outdated = new Set();
const typingTimers = new WeakMap();
const stoppers = new WeakMap();

export function formChanged(form, { typing }) {
  const draw = () => drawPreviews(`[data-from="${form.getAttribute("id")}"]:not([data-on-request])`);
  clearTimeout(typingTimers.get(form));
  if (typing) typingTimers.set(form, setTimeout(draw, TYPING_MS));
  else draw();
}

export function drawPreviews(selector, within = document) {
  for (const preview of within.querySelectorAll(`[data-preview]${selector}`)) {
    if (!preview.closest("details:not([open])")) drawPreview(preview);
  }
}

// One request at a time for each preview. Changes made meanwhile are drawn by a single one more.
export function drawPreview(preview) {
  outdated.add(preview);
  if (!underWay.has(preview)) underWay.set(preview, catchUp(preview));
  return underWay.get(preview);
}

// It keeps what it has got to.
export function stopPreview(preview) {
  stoppers.get(preview)?.abort();
}

export function previewsDrawn(form) {
  return underWay.get(form.querySelector("[data-follows]"));
}

async function catchUp(preview) {
  preview.setAttribute("aria-busy", "true");
  while (outdated.delete(preview)) {
    stoppers.set(preview, new AbortController());
    // On a failure the page already says that it is out of touch, and what was drawn may hold typing.
    await draw(preview).catch(() => tryAgainIfBlank(preview));
  }
  preview.removeAttribute("aria-busy");
  underWay.delete(preview);
}

// Nothing else may ever ask for one that has never been drawn.
async function tryAgainIfBlank(preview) {
  if (preview.hasChildNodes() || preview.hasAttribute("data-on-request") || stoppers.get(preview).signal.aborted) return;
  await pause(RETRY_MS);
  if (preview.isConnected) outdated.add(preview);
}

async function draw(preview) {
  const form = document.getElementById(preview.dataset.from);
  const body = form ? bodyOf(form, null, { preview: true }) : JSON.parse(preview.dataset.body);
  if (preview.hasAttribute("data-streams")) preview.replaceChildren();
  const response = await post(preview.dataset.preview, body, stoppers.get(preview).signal);
  if (!response.ok) return showTrouble(preview, await reasonFor(response));
  if (!preview.hasAttribute("data-streams")) {
    const html = await response.text();
    return keepingCorrections(preview, () => morph(preview, html));
  }
  for await (const line of linesOf(response)) {
    const sent = JSON.parse(line);
    if (sent.error) showTrouble(preview, sent.error);
    else morph(preview, sent);
  }
}

function showTrouble(preview, text) {
  preview.replaceChildren(Object.assign(document.createElement("p"), { className: "trouble", textContent: text }));
}
