// Run by Node: bundles the site's scripts into the folder given.

import { build } from "esbuild";
import { join } from "node:path";
import { bundleJoin, phonesVersion } from "./bundle_join.js";

const SCRIPTS = join(import.meta.dirname, "..");
const [folder] = process.argv.slice(2);

function bundle(source, made, { format = "esm", more = {} } = {}) {
  const define = {
    THIS_SCRIPT: format === "esm" ? "import.meta.url" : "location.href",
    UP_TO_SITE: JSON.stringify("../".repeat(made.split("/").length - 1) || "./"),
    PHONES_VERSION: JSON.stringify(phonesVersion()),
    ...more,
  };
  const entryPoints = [join(SCRIPTS, source)];
  return build({ entryPoints, outfile: join(folder, made), bundle: true, format, define, absWorkingDir: SCRIPTS });
}

await Promise.all([
  bundle("shell.js", "shell.js"),
  bundle("table-worker.js", "table-worker.js"),
  bundle("forecast-worker.js", "forecast-worker.js"),
  bundle("connection.js", "table/static/connection.js"),
  bundleJoin(folder, bundle),
  // Firefox runs no module as a service worker.
  bundle("service-worker.js", "service-worker.js", { format: "iife" }),
]);
