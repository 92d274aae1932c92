// Run by Node: bundles the site's scripts into the folder given.

import { build } from "esbuild";
import { join } from "node:path";
import { bundleJoin, phonesVersion } from "./bundle_join.js";

// build.py runs this in the site's folder.
const SCRIPTS = process.cwd();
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
  bundle("table_worker.js", "table_worker.js"),
  bundle("forecast_worker.js", "forecast_worker.js"),
  bundle("connection.js", "table/static/connection.js"),
  bundleJoin(folder, bundle),
  // Firefox runs no module as a service worker.
  bundle("service_worker.js", "service_worker.js", { format: "iife" }),
]);
