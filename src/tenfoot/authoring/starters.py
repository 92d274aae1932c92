"""The text of a new rulebook, from the starters under rulebooks/."""

import json
from collections.abc import Iterator
from string import Template

from tenfoot.rulebook.loading import load_game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import SHELF, bundled, bundled_names, games_among, shelf, split_names
from tenfoot.words import match, tidy_name


def new_rulebook(name: str, builds_on: str | None = None) -> str:
    """A short, commented, working rulebook. `builds_on` names books as the file will; no file is opened."""
    books = [match(book, bundled_names()) or book for book in split_names(builds_on or "")]
    title = tidy_name(name, "A rulebook's name")
    opening = _starter("house-rules", name=_as_toml(title), builds_on=_as_toml(books or [shelf()["base"]]))
    return opening + "".join(part for book in books if book in bundled_names() for part in _ways_to_change(book))


def new_draft(in_use: Rules) -> str:
    """What the editor starts with: no rule yet, on the game that is being played."""
    return _starter("draft", builds_on=_as_toml(games_among(in_use.books)[-1:]))


def _ways_to_change(book: str) -> Iterator[str]:
    rules = load_game([book]).rules
    whole = [each for each in rules.books if each is bundled(book) or each.is_part_of(bundled(book))]
    yield _starter("building-on", book=book)
    for name, setting in rules.settings.items():
        if setting.book in whole:
            yield _starter(
                "setting", book=book, setting=name, takes=setting.field.takes, default=_as_toml(setting.value)
            )
    for check in [check for each in whole for check in rules.checks_of(each) if "roll" in check.lets][:1]:
        yield _starter("check", book=book, check=check.name)


def _starter(part: str, **blanks: str) -> str:
    return Template((SHELF / "starters" / f"{part}.toml").read_text("utf-8")).substitute(blanks)


def _as_toml(value: object) -> str:
    # TOML writes text, numbers and lists as JSON does.
    return json.dumps(value, ensure_ascii=False)
