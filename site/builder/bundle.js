// Run by Node: bundles the site's scripts into the folder given.

import { build } from "esbuild";
import { join } from "node:path";

const SCRIPTS = join(import.meta.dirname, "..");
const [folder] = process.argv.slice(2);

function bundle(source, made, { format = "esm" } = {}) {
  const define = {
    THIS_SCRIPT: format === "esm" ? "import.meta.url" : "location.href",
    UP_TO_SITE: JSON.stringify("../".repeat(made.split("/").length - 1) || "./"),
  };
  const entryPoints = [join(SCRIPTS, source)];
  return build({ entryPoints, outfile: join(folder, made), bundle: true, format, define, absWorkingDir: SCRIPTS });
}

await Promise.all([
  bundle("shell.js", "shell.js"),
  bundle("table-worker.js", "table-worker.js"),
  bundle("forecast-worker.js", "forecast-worker.js"),
  bundle("connection.js", "table/static/connection.js"),
  // Firefox runs no module as a service worker.
  bundle("service-worker.js", "service-worker.js", { format: "iife" }),
]);
