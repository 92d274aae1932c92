// Sends a form as a command, once, and says what came of it.

import { bodyOf } from "./forms.js";
import { asWhom, page, reconnect, seen } from "./live.js";
import { formChanged, previewsDrawn } from "./previews.js";
import { pause, post, reasonFor } from "./requests.js";

const DOUBLE_TAP_MS = 400;
const PATIENCE_MS = 5000;
const TRIES = 3;

const messageTimers = {};

export async function submit(form, submitter) {
  if (document.body.hasAttribute("data-busy")) return;
  document.body.toggleAttribute("data-busy", true);
  const tapIsOver = pause(DOUBLE_TAP_MS);
  say("refused", "");
  say("told", "");
  try {
    await act(form, submitter);
  } finally {
    await tapIsOver;
    document.body.toggleAttribute("data-busy", false);
  }
}

async function act(form, submitter) {
  const before = seen();
  await previewsDrawn(form);
  const url = form.dataset.post ?? "/api/commands";
  const response = await persist(url + asWhom, message(url, form, submitter, before));
  if (!response) return say("refused", "The table did not answer. Look at the log before you try again.");
  if (!response.ok) {
    if (response.status === 409 && page) reconnect();
    return say("refused", await reasonFor(response));
  }
  const reply = await response.json();
  if (form.dataset.then) {
    // Some browsers would fill the same form in again, on the page that comes next.
    form.reset();
    return location.assign(form.dataset.then);
  }
  if (reply.seen && reply.seen !== before) await pageMovesOn(before);
  clear(form);
  if (reply.done) tell(reply);
}

function message(url, form, submitter, seenThen) {
  const body = bodyOf(form, submitter);
  const envelope = { key: crypto.getRandomValues(new Uint32Array(4)).join("-"), seen: seenThen };
  if (url === "/api/die") return { ...body, ...envelope };
  if (url !== "/api/commands") return body;
  const real = document.getElementById("real-dice")?.checked ?? false;
  return { command: body, real, ...JSON.parse(submitter?.dataset.order ?? "{}"), ...envelope };
}

// Each try has the same key, so the command acts once however many of them arrive.
async function persist(url, body) {
  for (let tries = 0; tries < (body.key ? TRIES : 1); tries++) {
    try {
      return await post(url, body, AbortSignal.timeout(PATIENCE_MS));
    } catch {
      await pause(1000);
    }
  }
  return null;
}

async function pageMovesOn(before) {
  for (let waited = 0; seen() === before; waited += 20) {
    if (waited > 2000) return reconnect();
    await pause(20);
  }
}

function clear(form) {
  if (!form.hasAttribute("data-sticky")) form.reset();
  for (const box of form.querySelectorAll("[data-once]")) box.checked = false;
  formChanged(form, { typing: false });
}

// A result is repeated at the foot of the window, unless the page is already showing it.
function tell({ lines, notices, entry }) {
  const shown = document.getElementById(asWhom ? "call" : `entry-${entry}`)?.getBoundingClientRect();
  const inSight = shown && shown.top >= 0 && shown.top < innerHeight - 150;
  const texts = inSight ? [] : lines.map((line) => line.text.trim());
  say("told", [...texts.slice(0, 5), ...(texts.length > 5 ? ["…"] : []), ...notices].join("\n"));
}

function say(id, text) {
  const box = document.getElementById(id);
  box.textContent = text;
  clearTimeout(messageTimers[id]);
  messageTimers[id] = setTimeout(() => box.replaceChildren(), 5000 + 50 * text.length);
}
