"""The line of a rulebook's text that each fault is on."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile

import tomli

from tenfoot.authoring.toml_positions import Part, line_at, outline
from tenfoot.errors import TenfootError
from tenfoot.formula.faults import Place, RulebookError
from tenfoot.formula.grids import SEPARATORS, Grid, is_filled
from tenfoot.frozen import frozen
from tenfoot.rulebook.source.books import Book
from tenfoot.words import key


@frozen
class Located:
    """A fault with its line number. `line` is None if the fault is in another book, or in no one place."""

    line: int | None
    where: str
    problem: str


def located(error: TenfootError, file: str, text: str) -> list[Located]:
    """The error's faults, in the order of their lines. `file` is what their places call this text."""
    try:
        tomli.loads(text + "\n")
    except RecursionError:
        return [Located(None, "", str(error))]
    except ValueError as syntax:
        return [Located(_syntax_line(str(syntax), text), "", str(error).removeprefix(f"{file}: "))]
    parts = outline(text)
    faults = error.faults if isinstance(error, RulebookError) else [str(error)]
    return sorted((_located(each, file, text, parts) for each in faults), key=lambda each: each.line or 0)


def _syntax_line(error: str, text: str) -> int:
    last = line_at(text, len(text.rstrip()))
    if said := re.search(r"at line (\d+)", error):
        return min(int(said[1]), last)
    # Something is never closed, so it starts just after the last line up to which all is well.
    openings = [found.start() for found in re.finditer(r"""(?m)^.*(?:"{3}|'{3}|=\s*[\[{'"])""", text)]
    for start in reversed(openings[-50:]):
        with suppress(ValueError):
            tomli.loads(text[:start])
            return line_at(text, start)
    return last


def _located(fault: str, file: str, text: str, parts: list[Part]) -> Located:
    found = re.fullmatch(rf"{re.escape(file)}, ((.*?)(?:, row (\d+))?): (.*)", fault, re.DOTALL)
    if not found:
        return Located(None, "", fault)
    where, path, row, problem = found.groups()
    # Some faults name their key, or their row, only in their own words.
    own_key, own_row = re.match(r"(\w+):", problem), re.search(r"\b[Rr]ow (\d+)", problem)
    part = _nearest([*path.split("."), *(own_key.groups() if own_key else ())], parts)
    if part is None:
        return Located(None, where, problem)
    number = int(row or (own_row[1] if own_row else 0))
    lines = _table_lines(next((each for each in parts if each.path == (*part.path, "rows")), part), text)
    in_table = number < len(lines) and (number or re.search(r"\bcolumns?\b", problem))
    return Located(lines[number] if in_table else line_at(text, part.start), where, problem)


def _nearest(path: list[str], parts: list[Part]) -> Part | None:
    """The part of the file that best matches a key path: the key itself or, if it is missing, its section."""

    def likeness(part: Part) -> tuple[int, bool, bool]:
        own = ".".join(part.path).split(".")
        shared = len(list(takewhile(lambda pair: key(pair[0]) == key(pair[1]), zip(own, path, strict=False))))
        return shared, shared == len(own), own[:shared] == path[:shared]

    best = max(parts, key=likeness, default=None)
    return best if best and likeness(best)[0] else None


def _table_lines(table: Part, text: str) -> list[int]:
    """The line numbers of a table's headings and then of each of its rows."""
    if not (table.value and table.value[:3] in ('"""', "'''")):
        return []
    lines: dict[int, str] = {}
    number = line_at(text, table.end - len(table.value))
    # In double quotes, a backslash at the end of a line joins the next one to it.
    for line in re.findall(r"((?:\\\s*\n\s*|\\.|.)*)\n?" if table.value[0] == '"' else r"(.*)\n?", table.value[3:-3]):
        lines |= {number: line} if is_filled(line) else {}
        number += line.count("\n") + 1
    try:
        return list(lines)[-1 - len(Grid.read(table.read()).rows) :]
    except TenfootError:
        return [number for number, line in lines.items() if re.search("|".join(SEPARATORS), line)]


def line_finder(book: Book) -> Callable[[Place], int | None]:
    """Makes a function that gives the line of a place in a book that has no faults."""
    parts = outline(book.text)
    return lambda place: _located(f"{place}: ", book.place.file, book.text, parts).line
