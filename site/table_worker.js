// The worker that runs the table, and alone writes its campaigns.

import { listen } from "./channel.js";
import { CAMPAIGNS, startPython, startTable } from "./python.js";
import { Storage, TakenOver } from "./storage.js";
import { Caller } from "./wire.js";

const PLAY_IT_ELSEWHERE = 421;
const FULL =
  "This browser has no room left for the campaign. Nothing was changed. Save a copy, and free some space on this device.";
const REFUSED = "This browser refused to store the campaign. Nothing was changed. Save a copy, and then reload this page.";

let storage, table, answerHere, channel, forecaster;

async function keep() {
  try {
    const changed = await storage.keep();
    if (changed.length) channel?.postMessage({ kind: "stored" });
  } catch (error) {
    // The tab that took over gives the answer, so this one must give none.
    if (error instanceof TakenOver) await new Promise(() => postMessage({ kind: "taken over" }));
    return error?.name === "QuotaExceededError" ? FULL : REFUSED;
  }
}

// The shell starts the other worker, as not every browser lets a worker's own workers load while offline.
function startForecaster() {
  const { port1: ours, port2: theirs } = new MessageChannel();
  const caller = new Caller((message) => ours.postMessage(message));
  ours.onmessage = ({ data }) => caller.hear(data);
  postMessage({ kind: "start forecaster" }, [theirs]);
  return caller;
}

async function answer(request, signal) {
  // It takes seconds to start, which the referee spends filling in that page's form.
  if (request.path.startsWith("/live/playtest")) forecaster ??= startForecaster();
  const response = await answerHere(request, signal);
  if (response.status !== PLAY_IT_ELSEWHERE) return response;
  const { path, method, headers, body } = request;
  const files = new Map([...storage.stored].filter(([name]) => name === table.campaign_file || !name.includes(".tenfoot")));
  forecaster ??= startForecaster();
  return forecaster.send(path, { method, headers, body, signal, files });
}

onmessage = ({ data }) => {
  if (data.kind !== "forecaster failed") return;
  forecaster?.failAll();
  forecaster = null;
};

try {
  const python = await startPython();
  storage = new Storage(python.FS, CAMPAIGNS);
  await storage.takeOver();
  ({ table, answer: answerHere } = await startTable(python, { keep, playsForecasts: false }));
  channel = listen(answer);
  postMessage({ kind: "started" });
} catch (error) {
  postMessage({ kind: "failed", reason: String(error) });
}
