"""Things that a referee fills in: a check's inputs, a sheet's fields and a book's settings."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import check_name
from tenfoot.formula.faults import Place
from tenfoot.formula.formula import Language
from tenfoot.formula.grids import MAX_ROWS
from tenfoot.formula.lookup_tables import Table
from tenfoot.formula.thing_values import list_of_things
from tenfoot.formula.values import LIST, NUMBER, TEXT, YES_NO, YES_NO_WORDS, Kind, Value, shown
from tenfoot.frozen import frozen
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.source.schema import Ask
from tenfoot.things.lexicon import PLAIN, Lexicon
from tenfoot.things.lists import split_entries
from tenfoot.words import find, key, listed, match, nearest, printable, quoted, unknown

MAX_INPUT = 10**9
MAX_TEXT = 2000
MAX_ITEMS = 500

_KINDS = {"number": NUMBER, "yes/no": YES_NO, "text": TEXT, "table": TEXT, "character": TEXT, "list": LIST}
_TYPES = {bool: YES_NO, int: NUMBER, str: TEXT, list: LIST}
_ANY_VALUE = Ask.model_construct()

# Each ask by its name, with where it is written.
PlacedAsks = Mapping[str, tuple[Ask, Place]]


@frozen
class Field:
    name: str
    kind: Kind
    choices: tuple[int | str, ...]
    default: Value | None
    ask: Ask

    @classmethod
    def declare(cls, name: str, ask: Ask, tables: Mapping[str, Table], lexicon: Lexicon = PLAIN) -> "Field":
        choices = _choices(ask.choices, tables)
        sample = choices[0] if choices else 0 if ask.default is None else ask.default
        if not choices and isinstance(sample, str) and re.fullmatch(r"[-+]?[0-9]+", sample):
            sample = 0  # A number in quotes is still a number.
        if type(sample) not in _TYPES:
            raise TenfootError("A default is a whole number, true or false, text or a list.")
        if ask.is_ and ask.is_ not in _KINDS:
            raise TenfootError(f'Only the input of a trait can be "{ask.is_}".')
        kind = _KINDS[ask.is_] if ask.is_ else _TYPES[type(sample)]
        _check_sense(ask, kind, choices)
        words = tuple(choice for choice in choices if isinstance(choice, str))
        kind = list_of_things(lexicon) if kind is LIST and not words else Kind(kind.name, words)
        field = cls(name, kind, choices, None, ask)
        if ask.default is not None:
            return replace(field, default=field.read(ask.default))
        if ask.optional or ask.exactly or ask.roll:
            return field
        usual: dict[str, Value] = {YES_NO.name: False, LIST.name: ()}
        return replace(field, default=usual.get(kind.name, choices[0] if choices else None))

    @classmethod
    def of_kind(cls, name: str, kind: Kind) -> "Field":
        """A field that takes any value of `kind`, for reading a value that no rulebook declares as an input."""
        return cls(name, Kind(kind.name), (), None, _ANY_VALUE)

    @classmethod
    def number(cls, name: str, least: int | None = None) -> "Field":
        return cls(name, NUMBER, (), None, Ask.model_construct(min=least))

    @property
    def required(self) -> bool:
        return self.default is None and not self.ask.optional

    @property
    def is_a_score(self) -> bool:
        """Whether it is a number, other than hit points, that a new character has only by rolling it."""
        return bool(self.ask.roll) and self.default is None and self.kind.fits(NUMBER) and self.name != "hp"

    @property
    def every_value(self) -> Sequence[Value]:
        """Every value that the field accepts. Empty if they cannot be listed, as for free text or a list."""
        low, high = self.ask.min, self.ask.max
        if self.kind.fits(YES_NO):
            return (False, True)
        if self.kind.fits(LIST):
            return ()
        return self.choices or (
            () if low is None or high is None else range(max(low, -MAX_INPUT), min(high, MAX_INPUT) + 1)
        )

    @property
    def takes(self) -> str:
        """What may be given, in words."""
        low, high = self.ask.min, self.ask.max
        if self.kind.fits(LIST):
            how_many = f"exactly {self.ask.exactly}" if self.ask.exactly else "any"
            return f"{how_many} of {listed(self.choices)}" if self.choices else "a list, with commas between"
        if self.choices:
            return listed(self.choices, "or")
        if not self.kind.fits(NUMBER):
            return self.kind.name
        if high is None:
            return "a whole number" if low is None else f"a whole number from {low}"
        return f"a whole number up to {high}" if low is None else f"a whole number from {low} to {high}"

    def as_json(self) -> dict[str, Any]:
        return {
            "about": self.ask.about,
            "takes": self.takes,
            "choices": self.choices,
            "default": self.default,
            "required": self.required,
        }

    def read(self, given: object) -> Value:
        """The value that this means, whether it was typed or came from a file."""
        if self.kind.fits(YES_NO):
            return self._yes_no(given)
        if self.kind.fits(NUMBER):
            return self._number(given)
        return self._list(given) if self.kind.fits(LIST) else self._text(given)

    def nearest_allowed(self, value: Value) -> Value:
        """Clamps a number to the field's limits. Other values are returned unchanged."""
        if type(value) is not int:
            return value
        low, high = self.ask.min, self.ask.max
        return min(max(value, -MAX_INPUT if low is None else low), MAX_INPUT if high is None else high)

    def _yes_no(self, given: object) -> bool:
        words = YES_NO_WORDS | {"on": True, "off": False, "y": True, "n": False}
        if key(shown_safely(given)) not in words:
            raise self._refusal(given)
        return words[key(shown_safely(given))]

    def _number(self, given: object) -> int:
        text = re.sub("[–−]", "-", shown_safely(given).strip()).removesuffix("%")
        if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+", text):
            text = text.replace(",", "")
        if not re.fullmatch(r"[-+]?[0-9]{1,20}(\.0+)?", text):
            raise self._refusal(given)
        number, low, high = int(text.partition(".")[0]), self.ask.min, self.ask.max
        if abs(number) > MAX_INPUT:
            raise TenfootError(f"{self.name} cannot be past {MAX_INPUT:,}.")
        outside = (low is not None and number < low) or (high is not None and number > high)
        if outside or (self.choices and number not in self.choices):
            raise self._refusal(given)
        return number

    def _text(self, given: object) -> str:
        if not isinstance(given, str | int):
            raise self._refusal(given)
        text = " ".join(shown(given).split())
        if len(text) > MAX_TEXT or printable(text) != text:
            raise TenfootError(f"{self.name} must be plain text of at most {MAX_TEXT:,} characters.")
        chosen = match(text, self.kind.choices) if self.choices else text
        if chosen is None:
            raise self._refusal(given)
        return chosen

    def _list(self, given: object) -> tuple[str, ...]:
        parts = split_entries(given, self.kind.lexicon or PLAIN) if isinstance(given, str) else given
        if not isinstance(parts, list | tuple):
            raise self._refusal(given)
        if len(parts) > MAX_ITEMS:
            raise TenfootError(f"{self.name} can hold at most {MAX_ITEMS} things.")
        items = tuple(self._text(part) for part in parts if str(part).strip())
        repeated = self.choices and len(set(items)) < len(items)
        if repeated or self.ask.exactly not in (None, len(items)):
            raise self._refusal(", ".join(items))
        return items

    def _refusal(self, given: object) -> TenfootError:
        close = nearest(shown_safely(given), self.kind.choices)
        hint = f" Did you mean {close[0]}?" if close and "," not in shown_safely(given) else ""
        hint = hint or (f" {self.ask.about}" if self.ask.about and self.kind.fits(NUMBER) else "")
        return TenfootError(f"{self.name} must be {self.takes}, not {quoted(shown_safely(given))}.{hint}")


def shown_safely(given: object) -> str:
    return shown(given) if isinstance(given, bool) else str(given)


def is_ticked(column: str, cell: str) -> bool:
    """Whether a cell of a yes-or-no column says yes. A blank cell means no."""
    return bool(Field.of_kind(column, YES_NO).read(cell or False))


def overlay_asks(earlier: PlacedAsks, later: Mapping[str, Ask], place: Place) -> PlacedAsks:
    """The earlier asks, with later ones added or put in their place. A name keeps its first spelling."""
    asks = dict(earlier)
    for name, ask in later.items():
        asks[match(name, asks) or name] = ask, place / name
    return asks


def asks_under(books: Iterable[Book], heading: str) -> PlacedAsks:
    """What the books ask under a heading that each adds to, such as [sheet]."""
    asks: PlacedAsks = {}
    for book in books:
        if section := getattr(book.contents, heading):
            asks = overlay_asks(asks, section.ask, book.place / heading / "ask")
    return asks


def declare(asks: PlacedAsks, language: Language) -> dict[str, Field]:
    fields = {}
    for name, (ask, place) in asks.items():
        with language.faults.at(place, defining=name):
            check_name(name)
            fields[name] = Field.declare(name, ask, language.tables, language.lexicon)
    return fields


def field_called(what: str, name: str, fields: Mapping[str, Field]) -> Field:
    if known := match(name, fields):
        return fields[known]
    raise unknown_field(what, name, fields)


def unknown_field(what: str, name: str, fields: Mapping[str, Field], *others: str) -> TenfootError:
    """The error for a wrong name. It points to the field that other games call so, if there is one."""
    for field in fields.values():
        if match(name, field.ask.known_elsewhere_as):
            return TenfootError(f"There is no {what} called {quoted(name)}. Did you mean {field.name}?")
    return unknown(what, name, [*others, *fields])


def read_values(what: str, given: Mapping[str, object], fields: Mapping[str, Field]) -> dict[str, Value]:
    """What was given, under the fields' own names and in their kinds."""
    values: dict[str, Value] = {}
    for name, value in given.items():
        field = field_called(what, name, fields)
        if field.name in values:
            raise TenfootError(f"{field.name} is given twice.")
        values[field.name] = field.read(value)
    return values


def _check_sense(ask: Ask, kind: Kind, choices: tuple[int | str, ...]) -> None:
    if choices and (kind is YES_NO or (kind is NUMBER) != isinstance(choices[0], int)):
        raise TenfootError(f"This is {kind.name}, so it cannot have these choices.")
    if kind is not NUMBER and (ask.min, ask.max) != (None, None):
        raise TenfootError(f"min and max are for numbers, and this is {kind.name}.")
    if ask.min is not None and ask.max is not None and ask.min > ask.max:
        raise TenfootError(f"min is {ask.min}, which is more than max, {ask.max}.")
    if ask.exactly is not None and not (kind is LIST and 0 < ask.exactly <= (len(choices) or MAX_ITEMS)):
        raise TenfootError('exactly needs is = "list", and a number from 1 to the number of choices.')


def _choices(written: Any, tables: Mapping[str, Table]) -> tuple[int | str, ...]:
    if isinstance(written, str):
        return find("table", written, tables).key_kind.choices
    if written is None:
        return ()
    if not isinstance(written, list) or {type(choice) for choice in written} not in ({str}, {int}):
        raise TenfootError("choices is a list of words, a list of numbers, or the name of a table.")
    if len(written) > MAX_ROWS:
        raise TenfootError(f"There can be at most {MAX_ROWS:,} choices.")
    return tuple(written)
