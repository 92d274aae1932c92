// A browser may clear what a site has stored, so a campaign also needs a real file. This keeps one up to date where the
// browser allows that, saves one when it is asked to, and says how old the last is.

import { connect, openChannel } from "./channel.js";
import { readNote, writeNote } from "./database.js";
import { nameOf, TABLE } from "./place.js";

const AFTER_A_CHANGE_MS = 2000;
const [MINUTE, HOUR, DAY] = [60e3, 3600e3, 86400e3];
const WRITING = { mode: "readwrite" };

const byId = (id) => document.getElementById(id);
const send = connect();

// The open campaign, as the table describes it, and the page in the frame.
let campaign, page;
let hasAskedToPersist = false;

// A note of the last copy has `when` and `revision`. For a file that is kept up to date, it also has its `handle`,
// the revision `written` to it, and the time that it was then `modified`.
const lastCopy = async ({ file }) => (await readNote(`copy ${file}`)) ?? {};
const noteCopy = async (of, more) => writeNote(`copy ${of.file}`, { ...(await lastCopy(of)), when: Date.now(), revision: of.revision, ...more });
const pathOfFile = (of) => `/campaign/file?${new URLSearchParams({ name: of.campaign })}`;

// Returns the function to call with each page that the frame opens.
export function watchCopies() {
  let timer;
  openChannel().onmessage = ({ data }) => {
    if (data.kind !== "stored") return;
    timer ??= setTimeout(() => {
      timer = null;
      refresh();
    }, AFTER_A_CHANGE_MS);
  };
  setInterval(refresh, MINUTE);
  document.addEventListener("visibilitychange", refresh);
  byId("save-copy").onclick = () => saveCopy().then(refresh, sayFailed);
  byId("keep-file").onclick = () => keepFile().then(refresh, sayFailed);
  byId("end-evening").onclick = () => endEvening().then(refresh, sayFailed);
  return (opened) => {
    page = opened;
    refresh();
  };
}

async function refresh() {
  campaign = await describeCampaign();
  // The players' window and pages have none of the referee's controls.
  byId("copies").hidden = !campaign || !page?.querySelector("#real-dice");
  if (!campaign) return;
  if (!hasAskedToPersist) navigator.storage?.persist();
  hasAskedToPersist = true;
  show(await lastCopy(campaign), await updateFile(campaign));
}

async function describeCampaign() {
  const response = await send("/campaign").catch(() => null);
  return response?.ok ? response.json() : null;
}

function show(copy, { isKept, trouble }) {
  const isBehind = copy.revision !== campaign.revision;
  const age = copy.when ? `Last copy: ${ago(copy.when)}${isBehind ? ", and there has been play since" : ""}.` : "No copy saved yet.";
  const risk = isBehind ? "Browsers can clear what they keep." : "";
  byId("last-copy").textContent = isKept ? `Kept up to date in ${copy.handle.name}.` : [trouble, age, risk].filter(Boolean).join(" ");
  byId("save-copy").hidden = isKept;
  byId("keep-file").hidden = isKept || !globalThis.showSaveFilePicker;
  byId("keep-file").textContent = copy.handle && !trouble ? `Go on updating ${copy.handle.name}` : "Keep a file up to date";
  const isEnding = page?.querySelector("[data-screen=recap]");
  byId("copies").classList.toggle("urgent", Boolean(trouble || (isBehind && (isEnding || Date.now() - copy.when > 10 * DAY))));
  byId("keep-file").dataset.resumes = copy.handle && !trouble ? "yes" : "";
}

function ago(when) {
  const age = Date.now() - when;
  if (age < MINUTE) return "just now";
  const [unit, length] = age < HOUR ? ["minute", MINUTE] : age < DAY ? ["hour", HOUR] : ["day", DAY];
  return new Intl.RelativeTimeFormat("en").format(-Math.floor(age / length), unit);
}

function sayFailed(error) {
  // The referee closed the browser's own dialog.
  if (error.name === "AbortError") return;
  byId("last-copy").textContent = "No copy was saved. Try again.";
  byId("copies").classList.add("urgent");
}

async function contentsOf(of) {
  const response = await send(pathOfFile(of));
  if (!response.ok) throw new Error("The table gave no copy.");
  return response.blob();
}

async function saveCopy() {
  const of = await describeCampaign();
  const href = URL.createObjectURL(await contentsOf(of));
  Object.assign(document.createElement("a"), { href, download: of.file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10 * MINUTE);
  // If storage is full, the copy matters more than the note of it.
  await noteCopy(of).catch(() => null);
}

async function endEvening() {
  if (!(await updateFile(await describeCampaign())).isKept) await saveCopy();
  byId("table").src = `${TABLE}/referee/recap`;
}

async function keepFile() {
  const of = campaign;
  if (byId("keep-file").dataset.resumes) return (await lastCopy(of)).handle.requestPermission(WRITING);
  const handle = await showSaveFilePicker({ suggestedName: of.file });
  await navigator.locks.request(nameOf("copying"), () => write(of, handle));
}

// Returns whether the campaign's file `isKept` up to date, and any `trouble` with it.
function updateFile(of) {
  return navigator.locks.request(nameOf("copying"), async () => {
    const { handle, modified, written } = await lastCopy(of);
    if ((await handle?.queryPermission(WRITING)) !== "granted") return { isKept: false };
    try {
      // It may have been played on with the installed command.
      if ((await handle.getFile()).lastModified !== modified) {
        return { isKept: false, trouble: `${handle.name} was changed elsewhere, so it is left alone.` };
      }
      if (written !== of.revision) await write(of, handle);
      return { isKept: true };
    } catch {
      return { isKept: false, trouble: `${handle.name} could not be written. It may have been moved.` };
    }
  });
}

// The browser writes to a draft, which replaces the file only when it is whole.
async function write(of, handle) {
  const contents = await contentsOf(of);
  const draft = await handle.createWritable();
  await draft.write(contents);
  await draft.close();
  await noteCopy(of, { handle, written: of.revision, modified: (await handle.getFile()).lastModified });
}
