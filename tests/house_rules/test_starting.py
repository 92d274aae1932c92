"""A command does only what it needs to start, and gives what it would have given had it done everything."""

import subprocess
import sys
from pathlib import Path

import pytest

import tenfoot
from tenfoot.check_addresses import Address
from tenfoot.cli.rules_in_use import rules_and_situation
from tenfoot.dice.sources import Rolled
from tenfoot.engine.odds import odds
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, bundled_names, open_stack, stack
from tenfoot.text.check_results import resolve

SEVEN = Path(__file__).parent.parent / "data" / "seven.toml"
NOT_FOR_A_CHECK = (
    "starlette", "uvicorn", "jinja2", "tomlkit", "multiprocessing",
    "tenfoot.api", "tenfoot.web", "tenfoot.forecast", "tenfoot.authoring", "tenfoot.readers", "tenfoot.adventures",
    "tenfoot.engine.interpreter", "tenfoot.engine.odds", "tenfoot.engine.things",
    "tenfoot.engine.fights", "tenfoot.export.document", "tenfoot.rulebook.monsters.bestiary",
)  # fmt: skip
LISTING_IMPORTS = """
import atexit, sys
from tenfoot.cli.main import main
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
main()
"""


def test_a_check_in_a_campaign_imports_nothing_that_it_has_no_use_for(tmp_path):
    path = tenfoot.new_campaign(tmp_path / "game.tenfoot", "bx", party=SEVEN).path
    words = ["check", "force-door", "--who", "Hild", "-c", path]
    ran = subprocess.run([sys.executable, "-c", LISTING_IMPORTS, *words], capture_output=True, check=True, timeout=60)
    imported = ran.stderr.decode().split()
    assert "tenfoot.campaign.commands.checks" in imported
    assert not set(imported) & set(NOT_FOR_A_CHECK)


def answers(check):
    """Its odds and one roll, with a plain value for each input that needs one. Or else why it cannot be made."""
    needed = {name: field for name, field in check.inputs.items() if field.required}
    given = {name: next(iter(field.kind.choices), field.ask.min or 1) for name, field in needed.items()}
    try:
        situation = Situation(check.read(given))
        found = odds(check, situation)
        return found.success, list(found.weights.values()), resolve(check, situation, Rolled(1)).as_json()
    except tenfoot.TenfootError as error:
        return str(error)


@pytest.mark.sweep(8)
@pytest.mark.parametrize("book", bundled_names())
def test_each_bundled_check_is_the_same_as_when_its_whole_book_is_compiled(book):
    quick, _ = rules_and_situation(None, Address(book, ""), None, None)
    whole = Rules(open_stack(book))
    assert list(quick.checks) == list(whole.checks)
    # Those of the books underneath have their own turn.
    for name in (name for name, check in whole.checks.items() if check.book.name == book):
        assert answers(quick.check(name)) == answers(whole.check(name))


def test_a_fault_in_a_part_that_was_put_off_is_told_when_that_is_wanted():
    rules = Rules(stack([Book.of("house", 'stat_block.let.AC = "printed.wings"')]), sound=True)
    with pytest.raises(tenfoot.TenfootError, match=r"house, stat_block\.let\.AC"):
        rules.creature.members["AC"]
