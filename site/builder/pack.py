"""Run under Pyodide by pack.js: compiles what build.py has gathered, and packs it in zip files.

Compiling at each visit would more than double the time that the site takes to open.
"""

import py_compile
import sys
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

GATHERED, CACHE, MADE = Path("/gathered"), Path("/cache"), Path("/made")


def compiled(source: Path, name: str) -> bytes:
    kept = CACHE / sha256(f"{sys.version} {name} ".encode() + source.read_bytes()).hexdigest()
    if not kept.exists():
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(source), str(kept), name, doraise=True, invalidation_mode=unchecked)
    return kept.read_bytes()


def pack(folder: Path, archive: Path) -> None:
    with ZipFile(archive, "w") as packed:
        for path in sorted(each for each in folder.rglob("*") if each.is_file()):
            name = str(path.relative_to(folder))
            # These read their own source, to find what they can import lazily.
            is_compiled = path.suffix == ".py" and not (name.startswith("anyio/") and path.name == "__init__.py")
            # An entry made by `open` has no date, so the same files give the same version of the site.
            with packed.open(f"{name}c" if is_compiled else name, "w") as entry:
                entry.write(compiled(path, name) if is_compiled else path.read_bytes())


for each in ("python_stdlib", "libraries"):
    pack(GATHERED / each, MADE / f"{each}.zip")

sys.dont_write_bytecode = True
sys.path[:0] = ["/application", str(MADE / "libraries.zip")]
from tenfoot.site.prepared import prepare  # noqa: E402

prepare()
pack(Path("/application"), MADE / "application.zip")
