"""What must hold of the project as a whole."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

from tenfoot.rulebook.books import bundled, bundled_names, shelf

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src" / "tenfoot"


def test_the_wheel_holds_every_file_and_runs_away_from_the_checkout(terminal, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    installed = tmp_path / "site" / "tenfoot"
    wanted = [path.relative_to(SOURCE) for path in SOURCE.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    assert [path for path in wanted if not (installed / path).is_file()] == []

    terminal.env["PYTHONPATH"] = str(installed.parent)
    where = subprocess.check_output([sys.executable, "-c", "import tenfoot; print(tenfoot.__file__)"], env=terminal.env)
    assert Path(where.decode().strip()).parent == installed
    assert terminal.json("check", "d6:task", "--dice", 5)["grade"] == "success"
    terminal("sheet", "over-under", "-o", "sheet.html")


def test_the_engine_names_no_system_skill_ability_or_monster():
    books = [bundled(name).contents for name in bundled_names()]
    # These are a die, a word of Python's and a word of the engine's own.
    names = {name for name in bundled_names() if name not in ("d6", "slots", "traits")} | {"d6:task", shelf()["base"]}
    names |= {name for book in books for name in book.monster} | {"STR", "DEX", "WIS", "CHA"}
    names |= {"energy drain", "regeneration"}
    names |= set(bundled("dungeoneering").contents.sheet.ask["skills"].choices) - {"Climbing"}
    pattern = "|".join(
        re.sub("[ -]", "[ _-]", name) if name.isupper() else f"(?i:{re.sub('[ -]', '[ _-]', name[:-1])}\\w*)"
        for name in names
    )
    engine = [
        path
        for part in ("dice", "formula", "rulebook", "engine", "text", "proofreading", "forecast", "campaign", "export")
        for path in (SOURCE / part).rglob("*.py")
    ]
    found = {path.name: hits for path in engine if (hits := re.findall(rf"\b(?:{pattern})\b", path.read_text("utf-8")))}
    assert found == {}
