// One tab runs the table for all the others. When it closes, or falls asleep, another takes over.

import { isAnswered, openChannel, RUNNING } from "./channel.js";
import { SITE } from "./place.js";

const ASLEEP_MS = 3000;
const CHECK_EVERY_MS = 2000;

let workers = [];

// `onTakingOver` is awaited with a signal that ends when this tab's turn does. `onFailure` is told why it cannot start.
export function takeTurns({ onTakingOver, onFailure }) {
  let queued, isRunning = false;

  async function run(turn) {
    isRunning = true;
    await onTakingOver(turn.signal);
    startWorker(turn, onFailure);
    await new Promise((resolve) => turn.signal.addEventListener("abort", resolve));
  }

  async function ask(options) {
    const turn = new AbortController();
    // This fails if the lock is stolen, or if this tab leaves the queue to steal it.
    await navigator.locks.request(RUNNING, options, () => run(turn)).catch(() => null);
    if (options.signal?.aborted) return;
    turn.abort();
    for (const worker of workers.splice(0)) worker.terminate();
    isRunning = false;
    queue();
  }

  function queue() {
    queued = new AbortController();
    ask({ signal: queued.signal });
  }

  async function takeOverIfAsleep() {
    const isSeen = () => !isRunning && !document.hidden;
    // Twice, as this tab may itself have slept through the first answer.
    if (isSeen() && !(await isAwake()) && !(await isAwake()) && isSeen()) {
      queued.abort();
      ask({ steal: true });
    }
    setTimeout(takeOverIfAsleep, CHECK_EVERY_MS);
  }

  const channel = openChannel();
  channel.onmessage = ({ data }) => data.kind === "awake?" && isRunning && channel.postMessage({ kind: "awake" });
  queue();
  setTimeout(takeOverIfAsleep, CHECK_EVERY_MS);
}

const isAwake = () => isAnswered("awake?", ["awake"], ASLEEP_MS / 2);

function startWorker(turn, onFailure) {
  const worker = start("table_worker.js");
  let hasStarted = false;
  worker.onmessage = ({ data, ports }) => {
    if (data.kind === "started") hasStarted = true;
    if (data.kind === "failed") onFailure(data.reason);
    if (data.kind === "taken over") turn.abort();
    if (data.kind === "start forecaster") startForecaster(worker, ports);
  };
  // Python cannot go on after a fault in the interpreter itself. All that was answered is stored, so it starts again.
  worker.onerror = (event) => (hasStarted ? turn.abort() : onFailure(event.message ?? "One of its files could not be loaded."));
}

function startForecaster(table, ports) {
  const forecaster = start("forecast_worker.js");
  forecaster.postMessage({}, ports);
  forecaster.onerror = () => {
    forecaster.terminate();
    table.postMessage({ kind: "forecaster failed" });
  };
}

function start(script) {
  workers.push(new Worker(new URL(script, SITE), { type: "module" }));
  return workers.at(-1);
}
