// Builds join/, which is all that a player's phone loads.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

// build.py runs this in the site's folder.
const SCRIPTS = process.cwd();
const REMOTE = join(SCRIPTS, "remote");
const STATIC = join(SCRIPTS, "..", "src", "tenfoot", "web", "static");
const SURROUNDINGS = join(REMOTE, "seat", "surroundings.js");

const filesIn = (folder) => readdirSync(folder, { recursive: true }).filter((name) => /\.(js|css)$/.test(name)).sort();
const textOf = (...path) => readFileSync(join(...path), "utf8");

// A phone and a table play together only if this is the same. A change to the rules or to Python leaves it alone.
export function phonesVersion() {
  const texts = [REMOTE, STATIC].flatMap((folder) => filesIn(folder).map((name) => textOf(folder, name)));
  return createHash("sha256").update([...texts, textOf(SCRIPTS, "wire.js")].join("\n")).digest("hex").slice(0, 16);
}

// The table's own scripts and styles as one text, since the sandbox may load nothing.
async function seatScript() {
  const sheets = filesIn(STATIC).filter((name) => name.endsWith(".css")).map((name) => [name, textOf(STATIC, name)]);
  const inSandbox = { name: "sandbox", setup: ({ onResolve }) => onResolve({ filter: /^\.\/connection\.js$/ }, () => ({ path: SURROUNDINGS })) };
  const { outputFiles } = await build({
    entryPoints: [join(REMOTE, "seat", "start.js")],
    inject: [SURROUNDINGS],
    plugins: [inSandbox],
    define: { STYLE_SHEETS: JSON.stringify(Object.fromEntries(sheets)) },
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

// `bundle` makes one script of the site.
export async function bundleJoin(folder, bundle) {
  mkdirSync(join(folder, "join"), { recursive: true });
  copyFileSync(join(REMOTE, "join.html"), join(folder, "join", "index.html"));
  copyFileSync(join(REMOTE, "join.css"), join(folder, "join", "join.css"));
  await bundle("remote/trystero.js", "join/trystero.js", { format: "iife" });
  await bundle("remote/join.js", "join/join.js", { more: { SEAT_SCRIPT: JSON.stringify(await seatScript()) } });
}
