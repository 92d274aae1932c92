"""Catches a description that was inherited with `like`, and no longer fits what the book has changed."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from tenfoot.formula.faults import Place
from tenfoot.rulebook.source.books import Book
from tenfoot.words import match

_DESCRIBED = ("condition", "item", "spell")
_NUMBER = re.compile(r"\d*d\d+|\d+")


def outdated_descriptions(book: Book, stacked: Sequence[Book]) -> Iterator[tuple[Place, str]]:
    if book.is_as_bundled:
        return
    beneath = stacked[: stacked.index(book)]
    for heading in _DESCRIBED:
        for name, section in getattr(book.contents, heading).items():
            new = section.written()
            if not section.like or "about" in new:
                continue
            old = _keys_of(heading, section.like, beneath)
            if _changed_numbers(old, new) & _numbers(old.get("about")):
                says = f'Its description still says "{old["about"]}" To tell the players the new numbers, write about.'
                yield book.place / heading / name, says
    for name, trait in book.contents.trait.items():
        if trait.like and trait.rules and trait.says is None and _keys_of("trait", trait.like, beneath).get("says"):
            says = 'Its monsters are still described by the old rules. Write a new about, and add says = "".'
            yield book.place / "trait" / name, says


def _keys_of(heading: str, name: str, books: Sequence[Book]) -> dict[str, Any]:
    """The keys that the books give the section of this name, with later books winning."""
    keys: dict[str, Any] = {}
    for book in books:
        sections = getattr(book.contents, heading)
        if spelled := match(name, sections):
            keys = (keys if sections[spelled].like else {}) | sections[spelled].written()
    return keys


def _changed_numbers(old: dict[str, Any], new: dict[str, Any]) -> set[str]:
    changed = {number for key in new for number in _numbers(old.get(key)) - _numbers(new[key])}
    if "do" in new:
        # The old formula may have worked its dice out, as dice(level, 6) does, so they are only in the description.
        in_use = _numbers(old | new | {"about": ""})
        changed |= {number for number in _numbers(old.get("about")) - in_use if "d" in number}
    return changed


def _numbers(value: object) -> set[str]:
    return set(_NUMBER.findall(str(value)))
