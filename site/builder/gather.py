"""Gathers the Python that the site runs, from the packages that are installed here, so that both have the same."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

# Only the command line and the server use these.
NOT_IN_A_BROWSER = {"ifaddr", "pygments", "typer", "uvicorn"}
# Parts of the rest that the table never imports, and that are left out to make the first visit shorter.
UNUSED_IN_PYTHON = {
    *("_pyrepl", "bdb.py", "doctest.py", "pdb.py", "pydoc.py", "unittest", "multiprocessing"),
    *("ftplib.py", "imaplib.py", "mailbox.py", "poplib.py", "smtplib.py", "wsgiref", "xmlrpc"),
}
UNUSED_IN_LIBRARIES = ("pydantic/v1/", "pydantic/mypy.py", "lark/tools/")
# The one package with no pure Python to fall back on.
COMPILED = "pydantic-core"
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


def gather(project: Path, pyodide: Path, cache: Path, into: Path) -> None:
    """Makes three folders. `application` has what must be real files, and the others are imported from zip files."""
    with ZipFile(pyodide / "python_stdlib.zip") as standard:
        used = [name for name in standard.namelist() if name.split("/")[0] not in UNUSED_IN_PYTHON]
        standard.extractall(into / "python_stdlib", used)
    application = into / "application"
    shutil.copytree(
        project / "src" / "tenfoot", application / "tenfoot", ignore=shutil.ignore_patterns("__pycache__", "cli")
    )
    metadata = application / "tenfoot.dist-info" / "METADATA"
    metadata.parent.mkdir()
    metadata.write_text(f"Name: tenfoot\nVersion: {distribution('tenfoot').version}\n", "utf-8")
    with ZipFile(_wheel_for_pyodide(cache)) as wheel:
        wheel.extractall(application)
    for name, library in libraries().items():
        if name != COMPILED:
            _copy(library, into / "libraries")


def libraries() -> dict[str, Distribution]:
    """All that Tenfoot needs in a browser, and all that those need."""
    found: dict[str, Distribution] = {}
    wanted = list(_needed_by(distribution("tenfoot")))
    while wanted:
        name = wanted.pop()
        if name not in found and name not in NOT_IN_A_BROWSER:
            found[name] = distribution(name)
            wanted += _needed_by(found[name])
    return dict(sorted(found.items()))


def licences() -> Iterator[tuple[str, str]]:
    for name, library in libraries().items():
        for file in library.files or ():
            if file.name.upper().startswith(("LICENSE", "LICENCE", "COPYING")):
                yield f"{name} {library.version}", file.read_text("utf-8")


def _needed_by(library: Distribution) -> Iterator[str]:
    for each in map(Requirement, library.requires or ()):
        if each.marker is None or each.marker.evaluate({"extra": "", "sys_platform": "emscripten"}):
            yield canonicalize_name(each.name)


def _copy(library: Distribution, into: Path) -> None:
    for file in library.files or ():
        is_packaging = file.parts[0] == ".." or file.parts[0].endswith(".dist-info")
        is_unused = file.suffix in {".pyc", ".pyi", ".so", ".pyd", ".c"} or str(file).startswith(UNUSED_IN_LIBRARIES)
        if not (is_packaging or is_unused):
            (into / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.locate(), into / file)


def _wheel_for_pyodide(cache: Path) -> Path:
    version = distribution(COMPILED).version
    folder = cache / f"{COMPILED}-{version}"
    if not any(folder.glob("*.whl")):
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
        subprocess.run([*download, *PLATFORM, "--dest", folder, f"{COMPILED}=={version}"], check=True)
    return next(folder.glob("*.whl"))
