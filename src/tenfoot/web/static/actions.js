// Sends a form as a command, once, and says what came of it.

import { forgetDraft, keepDraft } from "./drafts.js";
import { bodyOf } from "./forms.js";
import { asWhom, page, reconnect, seen } from "./live.js";
import { putAway, say, tellOnNextPage } from "./messages.js";
import { formChanged, previewsDrawn } from "./previews.js";
import { goTo, pause, post, reasonFor } from "./requests.js";

const DOUBLE_TAP_MS = 400;
// How long each try waits. A lost reply is soon asked for again, but a slow device needs time to do a big job.
const PATIENCE_MS = [5000, 5000, 60000];

// Forms whose commands wait for an answer, by the id of the panel that asks for it.
const awaited = new Map();
let latestEntry = page?.querySelector("[data-latest]")?.dataset.latest;
let underWay = Promise.resolve();

// A second tap is taken for a slip, except on a form with data-repeats, where it waits its turn.
export function submit(form, submitter, more = {}) {
  const repeats = form.hasAttribute("data-repeats");
  if (document.body.hasAttribute("data-busy") && !repeats) return;
  document.body.toggleAttribute("data-busy", true);
  const tapIsOver = pause(DOUBLE_TAP_MS);
  const turn = (underWay = underWay.then(() => act(form, submitter, more)).catch((error) => setTimeout(() => { throw error; })));
  Promise.all([turn, tapIsOver]).then(() => document.body.toggleAttribute("data-busy", underWay !== turn));
}

export const commandsDone = () => underWay;

// A form is finished with once its command is in the log. If that was cancelled, it keeps what was put in it.
export function followAwaited() {
  const before = latestEntry;
  latestEntry = page.querySelector("[data-latest]")?.dataset.latest;
  for (const [id, [form, then]] of awaited) {
    if (document.getElementById(id)) continue;
    awaited.delete(id);
    if (latestEntry !== before) finish(form, then);
    else keepDraft(form);
  }
}

async function act(form, submitter, more) {
  putAway("refused");
  putAway("told");
  const before = seen();
  await previewsDrawn(form);
  // The update that this causes may redraw the form before its reply comes.
  const { post: url = "/api/commands", then } = { ...form.dataset, ...submitter?.dataset };
  const tellsAll = form.closest("[data-tells-all]");
  const response = await persist(url + asWhom, message(url, form, submitter, before, more));
  if (!response) return say("refused", "The table did not answer. Look at the log before you try again.");
  if (!response.ok) {
    if (response.status === 409 && page) reconnect();
    const { can_be_done_anyway: anyway } = await response.clone().json().catch(() => ({}));
    // What the rules bar, the referee can overrule, whichever form it came from.
    const overrule = { textContent: "Do it anyway", onclick: () => submit(form, submitter, { anyway: true }) };
    return say("refused", await reasonFor(response), anyway && overrule);
  }
  const reply = await response.json();
  const waits = reply.done === false;
  if (then && !waits) {
    tellOnNextPage(reply.notices);
    return finish(form, then);
  }
  // The table has it now, and may be given its dice from another page.
  if (waits) forgetDraft(form);
  if (reply.seen && reply.seen !== before) await pageMovesOn(before);
  if (waits && url === "/api/commands") awaited.set(document.querySelector("#waiting > *")?.id, [form, then]);
  else finish(form);
  // Within data-tells-all the last lines matter most, so none is left out.
  const lines = tellsAll ? reply.lines.map((line) => line.text) : reply.in_brief;
  tell({ ...reply, in_brief: waits ? [] : lines });
}

function message(url, form, submitter, seenThen, more) {
  const body = { ...bodyOf(form, submitter), ...more };
  const envelope = { key: crypto.getRandomValues(new Uint32Array(4)).join("-"), seen: seenThen };
  if (url === "/api/die") return { ...body, ...envelope };
  if (url !== "/api/commands") return body;
  const real = document.getElementById("real-dice")?.checked ?? false;
  return { command: body, real, ...JSON.parse(submitter?.dataset.order ?? "{}"), ...envelope };
}

// Each try has the same key, so the command acts once however many of them arrive.
async function persist(url, body) {
  for (const ms of body.key ? PATIENCE_MS : PATIENCE_MS.slice(-1)) {
    // Safari has AbortSignal.timeout only from version 16.
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), ms);
    try {
      return await post(url, body, patience.signal);
    } catch {
      await pause(1000);
    } finally {
      clearTimeout(timer);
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

function finish(form, then) {
  // data-saves selects other forms whose typing this one has used.
  [form, ...(form.dataset.saves ? document.querySelectorAll(form.dataset.saves) : [])].forEach(forgetDraft);
  // Even before leaving, as some browsers would fill the same form in again on the page that comes next.
  if (!form.hasAttribute("data-sticky")) form.reset();
  if (then) return goTo(then);
  for (const box of form.querySelectorAll("[data-once]")) box.checked = false;
  formChanged(form, { typing: false });
}

// A result is repeated at the foot of the window, unless the page is already showing it.
function tell({ in_brief: lines = [], notices = [], entry }) {
  const shown = document.getElementById(asWhom ? "latest" : `entry-${entry}`)?.getBoundingClientRect();
  const inSight = shown && shown.top >= 0 && shown.top < innerHeight - 150;
  const text = [...(inSight ? [] : lines), ...notices].join("\n");
  if (text) say("told", text);
}
