// Starts Python in a worker, with the application in it.

import { SITE, TABLE } from "./place.js";
import { newKey } from "./remote/signature.js";
import { responseWith } from "./wire.js";

export const CAMPAIGNS = "/campaigns";

// What is imported lives until the end, so the garbage collector need seldom look.
const SET_UP = `
import gc, sys
gc.set_threshold(100_000)
sys.path[:0] = ["/application", "/libraries.zip"]
sys.dont_write_bytecode = True
# It is left out, and FastAPI would look for it again and again.
sys.modules["pydantic.v1"] = None
`;

export async function startPython() {
  const indexURL = `${SITE}python/`;
  const [standard, libraries, application] = ["python_stdlib", "libraries", "application"].map((name) => zipFile(`${indexURL}${name}.packed`));
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const stdLibURL = URL.createObjectURL(new Blob([await standard]));
  const python = await loadPyodide({ indexURL, stdLibURL });
  URL.revokeObjectURL(stdLibURL);
  python.FS.writeFile("/libraries.zip", await libraries, { canOwn: true });
  python.unpackArchive(await application, "zip", { extractDir: "/application" });
  python.runPython(SET_UP);
  python.FS.mkdir(CAMPAIGNS);
  return python;
}

async function zipFile(address) {
  const { body } = await fetch(address);
  return new Uint8Array(await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

// `keep` stores what has changed, and gives the reason if it cannot.
export async function startTable(python, { keep, playsForecasts }) {
  const table = python.pyimport("tenfoot.site.table").Table(CAMPAIGNS, TABLE, keep, playsForecasts, () => newKey().then(JSON.stringify));
  await table.start();
  python.runPython("gc.freeze()");
  return { table, answer: (request, signal) => ask(python, table, request, signal) };
}

function ask(python, table, { method, path, headers, body, outsider = null }, signal) {
  return new Promise((resolve, reject) => {
    let stream;
    const chunks = new ReadableStream({ start: (opened) => (stream = opened) });
    const onHead = (status, given) => resolve(responseWith(status, JSON.parse(given), chunks));
    const onChunk = (bytes) => stream.enqueue(bytes.toJs());
    const onEnd = () => {
      signal.removeEventListener("abort", giveUp);
      hangUp.destroy();
      stream.close();
      reject(new Error("The table gave no answer."));
    };
    const bytes = python.toPy(body);
    const hangUp = table.ask(JSON.stringify({ method, path, headers, outsider }), bytes, onHead, onChunk, onEnd);
    bytes.destroy();
    const giveUp = () => hangUp();
    signal.addEventListener("abort", giveUp);
    if (signal.aborted) giveUp();
  });
}
