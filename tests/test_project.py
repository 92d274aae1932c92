"""What must hold of the project as a whole."""

import ast
import re
import subprocess
import sys
import zipfile
from functools import cache
from graphlib import TopologicalSorter
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import grimp
from outside import PATIENCE

from tenfoot.engine import serialising
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.source.books import bundled, bundled_names, defaults

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src" / "tenfoot"
ENGINE = ("dice", "formula", "rulebook", "engine", "text", "authoring", "forecast", "campaign", "export")
KEYS = {key for section in vars(schema).values() if hasattr(section, "model_fields") for key in section.model_fields}


def test_the_wheel_holds_every_file_and_runs_away_from_the_checkout(launched, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, timeout=PATIENCE)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    installed = tmp_path / "site" / "tenfoot"
    wanted = [
        path.relative_to(SOURCE) for path in SOURCE.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    ]
    assert [path for path in wanted if not (installed / path).is_file()] == []

    launched.env["PYTHONPATH"] = str(installed.parent)
    asking = [sys.executable, "-c", "import tenfoot; print(tenfoot.__file__)"]
    where = subprocess.check_output(asking, env=launched.env, timeout=PATIENCE)
    assert Path(where.decode().strip()).parent == installed
    assert launched.json("check", "d6:task", "--dice", 5)["grade"] == "success"
    launched("sheet", "over-under", "-o", "sheet.html")


def test_the_engine_names_no_system_skill_ability_or_monster():
    books, printed = [bundled(name).contents for name in bundled_names()], defaults().contents.stat_block
    names = {*bundled_names(), "d6:task", "energy drain", "regeneration"}
    names |= {name for book in books for name in [*book.monster, *book.spell, *book.item]}
    names |= set(bundled("dungeoneering").contents.sheet.ask["skills"].choices)
    names |= {*printed.classes, *printed.classless, *(f"save_{name}" for name in printed.saves)}
    words = [re.split("[ -]", name) for name in names if not is_a_word_of_the_formats(name)]
    # Grouped by their first letter, so that each word of the code is tried against only a few of them.
    spelled = sorted("[ _-]".join(map(re.escape, each)).lower() for each in words)
    either = "|".join(
        f"(?={re.escape(letter)})(?:{'|'.join(alike)})" for letter, alike in groupby(spelled, itemgetter(0))
    )
    pattern = rf"(?<![\w\\])(?:STR|DEX|WIS|CHA|(?i:(?:{either})s?))\b"
    # A sentence can speak of death without meaning the save, so a save counts where it is the whole of a string.
    pattern += "".join(f"|'{name}'" for name in printed.saves if not is_a_word_of_the_formats(name))
    engine = [path for part in ENGINE for path in (SOURCE / part).rglob("*.py")]
    assert {path.name: hits for path in engine if (hits := re.findall(pattern, code_of(path)))} == {}


def is_a_word_of_the_formats(name):
    """A die, a key of any rulebook, or a kind of record in any campaign."""
    return re.fullmatch(r"d\d+", name) or not {name, name.removesuffix("s")}.isdisjoint({*KEYS, *serialising.KINDS})


def test_no_code_or_template_reads_a_field_of_a_game_by_name():
    """Hit points are the engine's own. For the rest, `Sheets.roles` says which field is meant."""
    sheets = [sheet for name in bundled_names() if (sheet := bundled(name).contents.sheet)]
    field = "(?:" + "|".join({name for sheet in sheets for name in sheet.ask} - {"hp"}) + r")\b"
    quoted, holder = (
        f"['\"]{field}['\"]",
        r"\b(?:sheet|usual|profile|filled|me|character|creature|caster|sheets\.fields)",
    )
    ways = [
        rf"{holder}(?:\[|\.get\(|\.pop\(){quoted}",
        rf"{quoted} (?:not )?in [\w.]*{holder}\b",
        rf"\b(?:sheet|fields)\.{field}",
        rf"['\"](?:field|\w+ on a sheet)['\"], {quoted}",
        rf"(?m:^ *(?:[A-Z_]+|field: str) = {quoted})",
    ]
    texts = {path: code_of(path) for path in SOURCE.rglob("*.py")}
    texts |= {path: path.read_text("utf-8") for path in [*SOURCE.rglob("*.html"), *SOURCE.rglob("*.js")]}
    assert {path.name: hits for path, text in texts.items() if (hits := re.findall("|".join(ways), text))} == {}


def test_no_modules_of_the_rulebook_import_each_other_in_a_circle():
    graph = grimp.build_graph("tenfoot", cache_dir=None)
    modules = graph.find_descendants("tenfoot.rulebook")
    imports = {module: graph.find_modules_directly_imported_by(module) & modules for module in modules}
    assert set(TopologicalSorter(imports).static_order()) == modules


@cache
def code_of(path):
    """Without its comments and docstrings, whose examples may name what they like."""
    tree = ast.parse(path.read_text("utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            node.body[0] = ast.Pass()
    return ast.unparse(tree)
