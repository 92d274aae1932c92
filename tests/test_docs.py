"""The examples in the README and in docs/ run, each page in a fresh folder.

A fenced block after `<!-- file: NAME -->` is written to that file, and one after `<!-- append: NAME -->` is added to
it. In a console block, each `$ tenfoot` line is run, and must print the lines under it: `...` stands for anything, and
white space is folded. A pycon block is a doctest. No other block is run.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command

from tenfoot.cli.main import application
from tenfoot.rulebook.source.books import SHELF

ROOT = Path(__file__).parent.parent
DOCS = sorted((ROOT / "docs").rglob("*.md"))
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(
    r"^(?:<!-- (?P<action>file|append): (?P<name>[^\n]+?) -->\n+)?```(?P<language>\w*)\n(?P<text>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)


def says(expected, printed):
    pieces = (re.escape(" ".join(piece.split())) for piece in expected.split("..."))
    return re.fullmatch(".*".join(pieces), " ".join(printed.split())) is not None


def run_console(text, terminal):
    for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, expected = step.partition("\n")
        program, *words = shlex.split(command)
        if program == "tenfoot":
            done = terminal.run(*words)
            printed = done.stdout + done.stderr
            assert done.returncode in (0, 2), f"$ {command}\n{printed}"
            assert says(expected, printed), f"$ {command}\n{printed}\nThe page says:\n{expected}"


def run_doctest(text, names, page):
    examples = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    runner, report = doctest.DocTestRunner(verbose=False, optionflags=LOOSELY), []
    assert not runner.run(examples, out=report.append, clear_globs=False).failed, "".join(report)
    names.update(examples.globs)


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS], ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_s_examples_run(page, terminal, monkeypatch):
    monkeypatch.chdir(terminal.folder)
    # A forecast comes out the same on one core, and the others are busy with tests.
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    if page.name == "white-box.md":
        shutil.copy(SHELF / "demo-adventure.md", "cellars.md")
    names = {}
    for block in BLOCK.finditer(page.read_text("utf-8")):
        if block["action"]:
            with Path(block["name"]).open("w" if block["action"] == "file" else "a", encoding="utf-8") as file:
                file.write(block["text"])
        elif block["language"] == "console":
            run_console(block["text"], terminal)
        elif block["language"] == "pycon":
            run_doctest(block["text"], names, page)


def test_wrong_output_is_noticed(terminal):
    run_console("$ tenfoot roll 2d6 --dice 3,4\n2d6: ...\n   7.\n", terminal)
    with pytest.raises(AssertionError):
        run_console("$ tenfoot roll 2d6 --dice 3,4\n2d6: ... 8.\n", terminal)
    with pytest.raises(AssertionError):
        run_doctest(">>> 3 + 4\n8\n", {}, ROOT / "README.md")


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_somewhere():
    broken = []
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS]:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def commands(group, prefix):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        elif not command.hidden:
            yield f"{prefix} {name}"


def test_every_command_is_in_the_docs():
    text = " ".join(" ".join(page.read_text("utf-8") for page in DOCS).split())
    every = commands(get_command(application()), "tenfoot")
    assert [command for command in every if not re.search(rf"{command}(?![\w-])", text)] == []
