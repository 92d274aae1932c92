"""How characters behave in a forecast, by the rulebooks' [tactics] sections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import formula
from tenfoot.formula.faults import Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.grids import Grid
from tenfoot.formula.values import NUMBER, YES_NO
from tenfoot.frozen import frozen_unique
from tenfoot.rulebook.effects.value_names import BLOW
from tenfoot.rulebook.fields import is_ticked
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.source.books import Book, bundled, shelf
from tenfoot.words import choose, key, listed, unknown

ANY = "any"
_IN_A_FIGHT = ("attack", "cast", "use", "check", "flee", "pass", "choose")
_WHILE_WAITING = ("cast", "use", "rest", "avoid")
_COLUMNS = ("do", "on", "if", "lowest", "once")


@dataclass(frozen=True, eq=False, slots=True)
class Tactic:
    """One row: a `verb`, and the `name` of its spell, item, check or choice.

    Its target comes from the group named by `on`: the first to meet `test`, or the one for whom `lowest` is least.
    """

    verb: str
    name: str
    on: str
    test: Formula | None
    lowest: Formula | None
    once: bool


@frozen_unique
class Tactics:
    """A compiled set of tactics: `rows` for fights, and `waiting` for between them.

    `choices` maps the key of each choice that rules offer to a formula for whether to take it.
    """

    name: str
    about: str
    about_waits: str
    morale: bool
    rows: Sequence[Tactic]
    waiting: Sequence[Tactic]
    choices: Mapping[str, Formula]

    @classmethod
    def read(cls, typed: str | None, rules: Rules, language: Language) -> "Tactics":
        """Compiles the named set of tactics, or the rules' default set. `language` must be that of a rules table."""
        # A campaign's copy of the base book may be older than tactics are.
        books = [bundled(shelf()["base"]), *rules.books]
        usual = [book.contents.fight.tactics for book in books if book.contents.fight and book.contents.fight.tactics]
        name = choose("set of tactics", typed or usual[-1], tactics_in(books))
        parts: list[tuple[schema.Tactics, Book]] = []
        for book in books:
            for section in (each for written, each in book.contents.tactics.items() if key(written) == key(name)):
                parts = [(section, book), *(parts if section.extends else [])]

        def rows(heading: str, verbs: Sequence[str]) -> list[Tactic]:
            tables = [
                Written(getattr(each, heading) or "", book.place / "tactics" / name / heading) for each, book in parts
            ]
            return [row for table in tables if table.text for row in _rows(table, verbs, rules, language)]

        fighting = rows("rows", _IN_A_FIGHT)
        return cls(
            name,
            " ".join(filter(None, (each.about for each, _ in reversed(parts)))),
            " ".join(filter(None, (each.about_waits for each, _ in reversed(parts)))),
            next((each.morale for each, _ in parts if "morale" in each.model_fields_set), False),
            [each for each in fighting if each.verb != "choose"],
            rows("waiting", _WHILE_WAITING),
            {key(each.name): each.test for each in reversed(fighting) if each.verb == "choose" and each.test},
        )


def tactics_in(books: Sequence[Book]) -> list[str]:
    return list({key(name): name for book in books for name in book.contents.tactics}.values())


def _rows(table: Written, verbs: Sequence[str], rules: Rules, language: Language) -> list[Tactic]:
    rows = []
    with language.faults.at(table.place):
        for row in Grid.read(table.text if "|" in table.text else _with_a_column(table.text)).records(
            table.place, _COLUMNS, ["do"]
        ):
            with language.faults.at(row["do"].place):
                rows.append(_tactic(row, verbs, rules, language))
    return rows


def _with_a_column(text: str) -> str:
    """Adds an empty `on` column to a table with only a `do` column, so that it can be parsed as a grid."""
    return text.strip().replace("\n", " | on\n", 1)


def _tactic(row: Mapping[str, Written], verbs: Sequence[str], rules: Rules, language: Language) -> Tactic:
    word, _, name = row["do"].text.partition(" ")
    verb, name = choose("thing to do", word, verbs), name.strip(" \"'")
    known = {"cast": [ANY, *rules.spells], "use": list(rules.items), "check": list(rules.checks)}
    if verb in known:
        name = choose({"cast": "spell", "use": "item"}.get(verb, verb), name, known[verb])
    elif verb == "choose":
        language = language.knowing(language.unused({"blow": BLOW}))
        if not (name and row["if"].text):
            raise TenfootError("Name the choice, and say under if when it is taken.")
    elif name:
        raise unknown("thing to do", row["do"].text, verbs)
    sides = ["monsters"] if verb == "attack" else ["me", "party", "friends", "monsters"]
    if row["on"].text and verb not in ("attack", *known):
        raise TenfootError(f"Only {listed(['attack', *known])} are on anyone.")
    return Tactic(
        verb,
        name,
        choose("side", row["on"].text, sides) if row["on"].text else "monsters" if verb == "attack" else "",
        formula(row["if"], language, YES_NO) if row["if"].text else None,
        formula(row["lowest"], language, NUMBER, dice=False) if row["lowest"].text else None,
        is_ticked("once", row["once"].text),
    )
