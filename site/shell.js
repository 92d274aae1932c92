// The site's one real page. It gets the site's files, sees that the table is running, and shows it in a frame.

import { isAnswered } from "./channel.js";
import { watchCopies } from "./copies.js";
import { showTable } from "./frame.js";
import { SITE } from "./place.js";
import { answerPhones } from "./remote/switchboard.js";
import { takeTurns } from "./running.js";
import { lookForUpdate, updateIfIdle } from "./updates.js";
import { download, use, versionInUse } from "./versions.js";

const byId = (id) => document.getElementById(id);
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function showProgress(received, total) {
  Object.assign(byId("progress"), { value: received, max: total });
  byId("doing").textContent = `Getting Tenfoot: ${megabytes(received)} of ${megabytes(total)} MB. After this it works offline.`;
}

function showFailure(reason) {
  byId("starting").hidden = false;
  byId("progress").hidden = true;
  byId("doing").textContent = `Tenfoot cannot start. ${reason}`;
  byId("try-again").hidden = false;
}

function whyUnfit() {
  if (!isSecureContext) return "Its address must begin with https.";
  if (!navigator.serviceWorker || !navigator.locks) return "It needs a browser from 2023 or later, and a window that is not private.";
}

// Returns whether this page was itself served from the version in use.
async function install() {
  const registering = navigator.serviceWorker.register(new URL("service_worker.js", SITE));
  if (navigator.serviceWorker.controller && (await versionInUse())) {
    // Offline, the one that is there stays.
    registering.catch(() => null);
    return true;
  }
  await registering;
  if (!(await versionInUse())) await use(await download(showProgress));
  await navigator.serviceWorker.ready;
  return false;
}

// A browser that is set to bypass service workers would otherwise reload for ever.
function reloadToInstalled() {
  sessionStorage.reloads = Number(sessionStorage.reloads ?? 0) + 1;
  if (sessionStorage.reloads <= 3) return location.reload();
  delete sessionStorage.reloads;
  showFailure("This browser will not let it work offline, which it needs to do.");
}

async function start() {
  if (whyUnfit()) return showFailure(whyUnfit());
  if (!(await install())) return reloadToInstalled();
  delete sessionStorage.reloads;
  if (await updateIfIdle()) return location.reload();
  byId("doing").textContent = "Opening the table…";
  takeTurns({ onTakingOver: (turn) => void answerPhones(turn), onFailure: showFailure });
  while (!(await isAnswered("roll call", ["present", "started"], 1000)));
  const followPage = watchCopies();
  showTable((page) => {
    byId("starting").hidden = true;
    followPage(page);
  });
  lookForUpdate();
}

byId("try-again").onclick = () => location.reload();
start().catch((error) => {
  const isStorage = ["QuotaExceededError", "SecurityError", "NotSupportedError"].includes(error.name);
  showFailure(isStorage ? "This browser will not store it. Free some space, or let this site keep data." : error.message);
});
