"""Working rules to add to a rulebook's text, cut from the bundled books that shelf.toml names."""

import json
import re
from collections.abc import Mapping
from dataclasses import field
from functools import cache
from itertools import starmap, takewhile
from typing import Any, get_origin

import tomli

from tenfoot.authoring.toml_positions import KeyPath, Part, outline
from tenfoot.errors import TenfootError
from tenfoot.files import parse_toml
from tenfoot.formula.grids import Grid
from tenfoot.frozen import frozen
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, bundled, bundled_text, shelf
from tenfoot.rulebook.source.schema import Contents
from tenfoot.words import key, match

_NEEDED_AT_THE_TOP = ("builds_on", "needs_base_game", "switches_off")


@frozen
class Recipe:
    """A working rule to insert in a draft. Each of its `sections` is TOML text, with any comments above its heading.

    `opening` has the keys that it needs at the top of the file.
    """

    title: str
    about: str
    sections: tuple[str, ...]
    opening: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, title: str, text: str, about: str = "") -> "Recipe":
        """The whole of a rulebook's text."""
        opening = {name: value for name, value in parse_toml(text, title).items() if name in _NEEDED_AT_THE_TOP}
        return cls(title, about, (*_sections_without_headings(text), *_sections(text).values()), opening)

    @property
    def text(self) -> str:
        return "\n\n".join(self.sections) + "\n"

    def added_to(self, text: str) -> str:
        """The text with this recipe in it. Nothing that it held is changed or removed."""
        if not _parses(text):
            lacking = {
                name: value for name, value in self.opening.items() if not re.search(rf"(?mi)^\s*{name}\s*=", text)
            }
            return "".join(starmap(_line, lacking.items())) + _appended(text, self.text)
        added = text
        for section in self.sections:
            added = self._with_section(added, section)
            if not _parses(added):
                raise self._clash(_heading(section))
        if (added := self._with_opening(added)) == text:
            raise TenfootError(f"The draft already has {self.title}.")
        return added

    def _with_opening(self, text: str) -> str:
        for name, wanted in self.opening.items():
            parts = outline(text)
            old = next((part for part in parts if part.keys == (key(name),)), None)
            if old is None:
                above = takewhile(lambda part: not part.is_heading, parts)
                at = max((_line_end(text, part.end) + 1 for part in above), default=0)
                text = text[:at] + _line(name, wanted) + text[at:]
            elif isinstance(wanted, list):
                had = [had] if isinstance(had := old.read(), str) else had
                if more := [each for each in wanted if not match(each, had)]:
                    text = f"{text[: old.start]}{name} = {json.dumps(had + more)}{text[old.end :]}"
        return text

    def _with_section(self, text: str, section: str) -> str:
        heading, *written = outline(section)
        if not any(part.is_heading and part.keys == heading.keys for part in outline(text)):
            return _appended(text, section + "\n")
        for new in _outermost(written):
            parts = {part.keys: part for part in outline(text)}
            old = parts.get(new.keys)
            if old and not old.is_heading and old.read() == new.read():
                continue
            if heading.keys[0] in ("check", "table"):
                raise self._clash(heading)
            if old:
                text = self._with_rows(text, old, new)
            else:
                at, more = _under(parts[heading.keys], text, section, new)
                text = text[:at] + more + text[at:]
            if not _parses(text):
                raise self._clash(heading)
        return text

    def _with_rows(self, text: str, old: Part, new: Part) -> str:
        """The text with the `new` rows added to its `old` table of rules, which gains any column that it lacks."""
        table = re.fullmatch(r"""("{3}|'{3})\s*?\n([^\n#|]+(?:\|[^\n|]+)+)\n(.*\n)\1""", old.value or "", re.DOTALL)
        if new.keys[-1] != "rules" or not table:
            raise self._clash(new)
        quotes, headings, rows = table.groups()
        ours, theirs = Grid.read(old.read()), Grid.read(new.read())
        headings += "".join(f" | {each}" for each in theirs.headings if not match(each, ours.headings))
        for row in _filled_cells(theirs):
            if row not in _filled_cells(ours):
                cells = (row.get(key(each), "").ljust(len(each) - 1) for each in re.split(r"\| ?", headings))
                rows += " | ".join(cells).rstrip(" |") + "\n"
        if rows == table[3]:
            return text
        return f"{text[: old.end - len(table[0])]}{quotes}\n{headings}\n{rows}{quotes}{text[old.end :]}"

    def _clash(self, part: Part) -> TenfootError:
        return TenfootError(
            f"The draft has a {'.'.join(part.path)} of its own, so nothing was inserted. "
            f"Rename that, or copy the lines that you want from {self.title}."
        )


@cache
def recipes() -> dict[str, Recipe]:
    found = {
        f"{book}:{name}": recipe for book in shelf()["recipes_by_check"] for name, recipe in _by_check(book).items()
    }
    # A book that says which way is better is a whole system, which would bend the draft's other checks.
    for book in (each for each in house_rules() if not each.contents.better):
        found[book.name] = Recipe.of(book.title, book.text, book.contents.about)
    return found


def house_rules() -> list[Book]:
    """The bundled books that change a game."""
    others = [*shelf()["games"], *shelf()["on_hand"], *shelf()["recipes_by_check"]]
    return [bundled(name) for name in shelf()["books"] if name not in others]


def _filled_cells(grid: Grid) -> list[dict[str, str]]:
    return [{name: cell for name, cell in row.items() if cell} for row in grid.keyed_rows]


def _by_check(book_name: str) -> dict[str, Recipe]:
    """A recipe for each check of a bundled book, including the tables that it reads and the checks it inherits from."""
    rules, sections, found = Rules.load(book_name), _sections(bundled_text(book_name)), {}
    for check in rules.checks_of(bundled(book_name)):
        tables = [name for name in rules.tables if name in check.footprint.tables]
        needed = [
            # A remark above another section may speak of its neighbours.
            text if (kind, *names) == ("check", check.name) else text[_heading(text).start :]
            for (kind, *names), text in sections.items()
            if (kind == "check" and key(names[0]) in check.kin) or (kind == "table" and match(names[0], tables))
        ]
        found[check.name] = Recipe(check.title, check.about, tuple(needed))
    return found


def _sections(text: str) -> dict[KeyPath, str]:
    parts, sections = outline(text), {}
    headings = [part for part in parts if part.is_heading]
    bounds = [*(each.start for each in headings), len(text)]
    for heading, limit in zip(headings, bounds[1:], strict=True):
        start = max((part.end for part in parts if part.start < heading.start), default=0)
        end = max(part.end for part in parts if part.start < limit)
        sections[heading.path] = text[_line_end(text, start) if start else 0 : _line_end(text, end)].strip()
    return sections


def _sections_without_headings(text: str) -> list[str]:
    """What dotted keys and inline tables above the first heading hold, each under the heading that it stands for."""
    above = list(takewhile(lambda part: not part.is_heading, outline(text)))
    lines: dict[KeyPath, list[str]] = {}
    for part in _outermost([part for part in above if not _is_a_whole_section(part)]):
        if depth := _heading_depth(part):
            lines.setdefault(part.path[:depth], []).append(f"{_dotted(part.path[depth:])} = {part.value}")
    return ["\n".join([f"[{_dotted(heading)}]", *under]) for heading, under in lines.items()]


def _is_a_whole_section(part: Part) -> bool:
    return len(part.path) <= _longest_heading(part) and (part.value or "").startswith("{")


def _heading_depth(part: Part) -> int:
    """How many words of its path belong in a heading. A key of the book itself, such as its name, has none."""
    return min(_longest_heading(part), len(part.path) - 1)


def _longest_heading(part: Part) -> int:
    """Two words for a section that has a name, as in [check.leap], and otherwise one."""
    known = Contents.model_fields.get(match(part.path[0], Contents.model_fields) or "")
    return 2 if known and get_origin(known.annotation) is dict else 1


def _dotted(path: KeyPath) -> str:
    return ".".join(each if re.fullmatch(r"[\w-]+", each, re.ASCII) else _written(each) for each in path)


def _line(name: str, value: object) -> str:
    return f"{name} = {_written(value)}\n"


def _written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _heading(section: str) -> Part:
    return outline(section)[0]


def _outermost(parts: list[Part]) -> list[Part]:
    return [part for part in parts if not any(other.start < part.start < other.end for other in parts)]


def _under(heading: Part, text: str, section: str, new: Part) -> tuple[int, str]:
    return _line_end(text, heading.end), "\n" + section[new.start : new.end]


def _line_end(text: str, offset: int) -> int:
    return (text + "\n").index("\n", offset)


def _appended(text: str, more: str) -> str:
    blank = re.search(r"\n{0,2}\Z", text)
    return text + ("\n" * (2 - len(blank[0])) if blank and text else "") + more


def _parses(text: str) -> bool:
    try:
        tomli.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
