"""Reads a book that is known to have no faults, leaving each monster, spell and the like as text until it is wanted.

The text is cut at its section headers, and every piece goes through the same TOML parser and schema as a whole file.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

from pydantic import ValidationError

from tenfoot.errors import TenfootError
from tenfoot.files import parse_toml
from tenfoot.formula.faults import Faults
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.source.deferred import Deferred
from tenfoot.rulebook.source.validating import read_contents
from tenfoot.words import key

# The kinds of named section that books have by the hundred, and of which a command wants a few.
_DEFERRED: dict[str, type[schema.Section]] = {
    "monster": schema.Monster,
    "spell": schema.Spell,
    "item": schema.Item,
    "condition": schema.Condition,
    "trait": schema.Trait,
    "table": schema.Table,
    "ruling": schema.Ruling,
}

_STRING = r""" "(?:[^"\\]++|\\.)*+" | '[^']*+' """
_LONG_STRING = r""" "{3} (?:[^"\\]++|\\.|"(?!""))*+ "{3,5} | '{3} (?:[^']++|'(?!''))*+ '{3,5} """
_COMMENT = r"\#[^\n]*+"
_KEY = rf"[ \t]*+ (?: [\w-]++ | {_STRING} ) [ \t]*+"
# An element of a list can look like a header, but it alone is followed by a comma or a closing bracket.
_HEADER_END = rf"\]\]?+ (?! (?:\s++|{_COMMENT})*+ [,\]] )"
_HEADER = rf"[ \t]*+ \[\[?+ {_KEY} (?:\.{_KEY})*+ {_HEADER_END}"
# Text up to the next header. Strings and comments are passed over whole, as anything may be written in them.
_BODY = rf"""(?: [^"'\#\n]++ | \n(?!{_HEADER}) | {_LONG_STRING} | {_STRING} | {_COMMENT} )*+"""
_PIECE = rf"\n (?: [ \t]*+ \[\[?+ (?P<heading>{_KEY}) (?:\.(?P<name>{_KEY}))? )? {_BODY}"

# A stored cut is good only while text is cut in the same way. Raise the number if `cut` changes.
WAY_OF_CUTTING = " ".join(["1", *_DEFERRED, _PIECE])


class _Rest(schema.Contents):
    """Contents without the deferred sections, so that no validator is built for a kind that is never wanted."""

    monster: dict[str, Any] = {}
    spell: dict[str, Any] = {}
    item: dict[str, Any] = {}
    condition: dict[str, Any] = {}
    trait: dict[str, Any] = {}
    table: dict[str, Any] = {}
    ruling: dict[str, Any] = {}


class Cut(NamedTuple):
    """A book's text in parts. `sections` has the text of each deferred section, by heading and then by name."""

    rest: str
    sections: Mapping[str, Mapping[str, str]]


def cut(text: str, file: str) -> Cut:
    parts = _cut_out(_DEFERRED.keys(), text, file)
    # Sections may be written without headers of their own, as under a bare [table]. Then all of that kind stay put.
    headless = _DEFERRED.keys() & map(key, parse_toml(parts.rest, file))
    return _cut_out(_DEFERRED.keys() - headless, text, file) if headless else parts


def skim(parts: Cut, read_text: Callable[[], str], file: str) -> schema.Contents:
    """What `read_contents` gives for a book without faults, at a cost that hardly grows with its deferred sections.

    `read_text` gives the text that the `parts` were cut from, which is needed only to tell of a fault.
    """
    rest: schema.Contents = _validated(_Rest, read_text, file, parse_toml(parts.rest, file))

    def sections_under(heading: str) -> Mapping[str, schema.Section]:
        validated = partial(_validated, _DEFERRED[heading], read_text, file)
        if heading in parts.sections:
            return Deferred(lambda: parts.sections[heading], lambda piece: validated(_parsed(piece, file)))
        return Deferred(lambda: getattr(rest, heading), validated)

    present = [heading for heading in _DEFERRED if heading in parts.sections or heading in rest.model_fields_set]
    return rest.model_copy(update={heading: sections_under(heading) for heading in present})


def _cut_out(headings: Collection[str], text: str, file: str) -> Cut:
    rest: list[str] = []
    sections: dict[str, dict[str, str]] = defaultdict(dict)
    for piece in re.finditer(_PIECE, f"\n{text}", re.VERBOSE | re.DOTALL):
        if piece["name"] and (heading := key(_unquoted(piece["heading"], file))) in headings:
            name = _unquoted(piece["name"], file)
            sections[heading][name] = sections[heading].get(name, "") + piece[0]
        else:
            rest.append(piece[0])
    return Cut("".join(rest), sections)


def _unquoted(written: str, file: str) -> str:
    written = written.strip(" \t")
    if "\\" in written:
        return next(iter(parse_toml(f"{written} = 0", file)))
    return written[1:-1] if written[0] in "\"'" else written


def _parsed(piece: str, file: str) -> object:
    [under_heading] = parse_toml(piece, file).values()
    [written] = under_heading.values()
    return written


def _validated(kind: type[schema.Section], read_text: Callable[[], str], file: str, written: object) -> Any:
    try:
        return kind.model_validate(written)
    except ValidationError:
        # The book has a fault after all. Reading it whole says where.
        faults = Faults()
        read_contents(read_text(), file, faults)
        faults.stop_if_any()
        raise TenfootError(f"{file} cannot be read.") from None
