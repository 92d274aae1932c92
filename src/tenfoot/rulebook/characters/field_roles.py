"""Which fields of a sheet are the level, the gear, the spells held, XP and the purse."""

from collections.abc import Iterator, Mapping, Sequence

from tenfoot.formula.faults import Faults, Written
from tenfoot.formula.values import LIST, NUMBER
from tenfoot.frozen import frozen
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.source.books import Book, defaults
from tenfoot.words import choose, match

_NUMBERS, _LISTS = ("level", "xp", "purse"), ("gear", "spells")


@frozen
class FieldRoles:
    """The name of the sheet field that plays each role.

    Where no book names one, it is the default name or "", and sheets may have no such field.
    """

    level: str
    gear: str
    spells: str
    xp: str
    purse: str

    @classmethod
    def read(cls, books: Sequence[Book], fields: Mapping[str, Field], faults: Faults) -> "FieldRoles":
        said = {role: written for book in books for role, written in _said_by(book)}
        usual = {role: written.text for role, written in _said_by(defaults())}

        def field(role: str, what: str, fitting: list[str]) -> str:
            if role in said:
                with faults.at(said[role].place):
                    return choose(what, said[role].text, fitting)
            name = usual.get(role, "")
            return match(name, fitting) or name

        numbers = [name for name, each in fields.items() if each.kind.fits(NUMBER)]
        lists = [name for name, each in fields.items() if each.kind.fits(LIST)]
        return cls(
            **{role: field(role, "number on a sheet", numbers) for role in _NUMBERS},
            **{role: field(role, "list on a sheet", lists) for role in _LISTS},
        )


def _said_by(book: Book) -> Iterator[tuple[str, Written]]:
    """Each role to which a book assigns a field, under [shop] or [sheet], with the field's name."""
    for heading in ("shop", "sheet"):
        for role in (*_NUMBERS, *_LISTS):
            if (name := getattr(getattr(book.contents, heading), role, None)) is not None:
                yield role, Written(name, book.place / heading / role)
