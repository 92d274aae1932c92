// A new version is fetched in the background, and waits until an evening is over or the referee asks for it.

import { openChannel, RUNNING } from "./channel.js";
import { readNote } from "./database.js";
import { download, use, versionWaiting } from "./versions.js";

// With no command for so long, the evening is over.
const EVENING_MS = 8 * 60 * 60 * 1000;

// Returns whether another version is now in use.
export async function updateIfIdle() {
  const version = await versionWaiting();
  if (!version || Date.now() - ((await readNote("last change")) ?? 0) < EVENING_MS) return false;
  return navigator.locks.request(RUNNING, { ifAvailable: true }, async (isOnlyTab) => {
    if (isOnlyTab) await changeTo(version);
    return Boolean(isOnlyTab);
  });
}

export async function lookForUpdate() {
  // Offline, or while the host is being updated, the next visit tries again.
  await download().catch(() => null);
  const version = await versionWaiting();
  if (!version) return;
  document.getElementById("update").hidden = false;
  document.getElementById("update-now").onclick = () => changeTo(version);
}

// Every window that is connected to the table reloads when it hears this.
async function changeTo(version) {
  await use(version);
  openChannel().postMessage({ kind: "new version" });
}
