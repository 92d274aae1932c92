"""Builds the site that runs Tenfoot in a browser. `scripts/site FOLDER` runs this."""

import gzip
import json
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from gather import gather, licences

BUILDER = Path(__file__).resolve().parent
SOURCE = BUILDER.parent
PROJECT = SOURCE.parent
PYODIDE = SOURCE / "node_modules" / "pyodide"
CACHE = SOURCE / "node_modules" / ".cache" / "tenfoot"

AS_THEY_ARE = ("*.html", "*.css", "*.png", "*.webmanifest")
OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
IN_THE_SCRIPTS = ("trystero", "@noble/secp256k1")
LIST = "version.json"


def build(folder: Path) -> None:
    """Replaces `folder` only once the whole site is made."""
    install_node_packages()
    with TemporaryDirectory() as temporary:
        site, gathered = Path(temporary, "site"), Path(temporary, "gathered")
        shutil.copytree(PROJECT / "src" / "tenfoot" / "web" / "static", site / "table" / "static")
        for path in (path for pattern in AS_THEY_ARE for path in SOURCE.glob(pattern)):
            shutil.copy(path, site)
        (site / "python").mkdir()
        for name in OF_PYODIDE:
            shutil.copyfile(PYODIDE / name, site / "python" / name)
        gather(PROJECT, PYODIDE, CACHE, gathered)
        run("node", BUILDER / "pack.js", gathered, CACHE, site / "python")
        compress_zip_files(site / "python")
        run("node", BUILDER / "bundle.js", site)
        write_licences(site)
        write_list(site)
        if folder.exists():
            shutil.rmtree(folder)
        shutil.copytree(site, folder)


def install_node_packages() -> None:
    wanted, stamp = (SOURCE / "package.json").read_text("utf-8"), CACHE / "installed"
    if not stamp.exists() or stamp.read_text("utf-8") != wanted:
        run("npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
        CACHE.mkdir(parents=True, exist_ok=True)
        stamp.write_text(wanted, "utf-8")


def compress_zip_files(folder: Path) -> None:
    """Compressed whole they are smaller, and the browser expands them quicker than Python would.

    They are not named .gz, which some hosts would expand on the way.
    """
    for archive in folder.glob("*.zip"):
        archive.with_suffix(".packed").write_bytes(gzip.compress(archive.read_bytes(), compresslevel=6, mtime=0))
        archive.unlink()


def write_licences(site: Path) -> None:
    pyodide = json.loads((PYODIDE / "package.json").read_text("utf-8"))
    runtime = f"Under {pyodide['license']}, with CPython under its own licence. Its source is at {pyodide['homepage']}"
    each_one = [(f"pyodide {pyodide['version']}", runtime), *licences()]
    each_one += [(name, (PYODIDE.parent / name / "LICENSE").read_text("utf-8")) for name in IN_THE_SCRIPTS]
    (site / "licences.txt").write_text("\n\n".join(f"==== {name} ====\n\n{text}" for name, text in each_one), "utf-8")


def write_list(site: Path) -> None:
    """Lists every file with its hash. The version is the hash of that list."""
    files = {
        path.relative_to(site).as_posix(): {
            "sha256": sha256(path.read_bytes()).hexdigest(),
            "bytes": path.stat().st_size,
        }
        for path in sorted(site.rglob("*"))
        if path.is_file() and path.name != LIST
    }
    version = sha256(json.dumps(files).encode()).hexdigest()[:16]
    (site / LIST).write_text(json.dumps({"version": version, "files": files}, indent=1), "utf-8")


def run(program: str, *arguments: str | Path) -> None:
    found = shutil.which(program) or sys.exit(
        f"Building the site needs Node.js 20 or later, and {program} was not found."
    )
    subprocess.run([found, *arguments], cwd=SOURCE, check=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit("Give the folder to build the site in: scripts/site FOLDER")
    target = Path(sys.argv[1]).resolve()
    if target.exists() and not (target.is_dir() and ((target / LIST).exists() or not any(target.iterdir()))):
        sys.exit(f"{target} already holds something that is not this site, and was left alone. Choose another folder.")
    build(target)
    print(f"Built the site in {target}.")
