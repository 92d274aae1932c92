// Run by Node: runs pack.py under Pyodide, as only its own Python can compile for it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [gathered, cache, made] = process.argv.slice(2);
const python = await loadPyodide();
const mounts = { "/gathered": gathered, "/application": join(gathered, "application"), "/cache": cache, "/made": made };
for (const [inside, outside] of Object.entries(mounts)) python.mountNodeFS(inside, outside);
python.runPython(readFileSync("builder/pack.py", "utf8"));
