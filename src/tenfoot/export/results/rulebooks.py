"""What a rulebook is, with its parts, settings and rulings. `book_contents.py` has all that it holds."""

from collections.abc import Callable, Iterable, Sequence

from tenfoot.export.document import (
    Block,
    Document,
    Lines,
    Section,
    Slot,
    Table,
    paragraph,
    section,
    small_print,
)
from tenfoot.formula.values import shown
from tenfoot.frozen import frozen
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.rules import Rules, Setting
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.source.books import Book
from tenfoot.text.lines import LabelledLine
from tenfoot.words import capital, counted, key, label, listed

ON_THE_SHELF = "On the shelf"


@frozen
class BookRow:
    """A book among others. Commands call it by its `name`."""

    name: str
    title: str
    about: str
    holdings: str

    @property
    def summary(self) -> str:
        return self.about or self.title


@frozen
class SettingRow:
    """`takes` says which values are allowed. `why` is the author's reason, if there is one."""

    name: str
    value: str
    about: str
    takes: str
    why: str

    @property
    def in_brief(self) -> LabelledLine:
        return LabelledLine(label(self.name), _sentences(f"{self.value or 'none'}.", self.about))

    @property
    def in_full(self) -> LabelledLine:
        return LabelledLine(f"{self.name} = {self.value}", _sentences(self.about, self.takes, self.why))


def whole_books(rules: Rules) -> list[Book]:
    """Those in use that are not a part of another. Later ones win."""
    return [book for book in rules.books if not any(map(book.is_part_of, rules.books))]


def parts_of(book: Book, rules: Rules) -> list[Book]:
    return [each for each in rules.books if each.is_part_of(book)]


def parts_title(parts: Sequence[Book]) -> str:
    return f"Its {counted(len(parts), 'part')}"


def book_row(book: Book, shelved_as: str = "") -> BookRow:
    contents = book.contents
    checks = [name for name, check in contents.check.items() if not check.template]
    held = [counted(len(each), what) for what in ("table", "spell", "monster") if (each := getattr(contents, what))]
    holdings = [*([f"Checks: {', '.join(checks)}."] if checks else []), *([f"{listed(held)}."] if held else [])]
    return BookRow(shelved_as or book.name, book.title, contents.about, " ".join(holdings))


def about_document(book: Book, *, builds_on: bool = True) -> Document:
    """A shared rule's page names the game that it is for, in place of what it `builds_on`."""
    contents = book.contents
    under = [name for name in book.builds_on if builds_on and name not in contents.parts]
    return [
        paragraph(contents.about),
        small_print(contents.source and f"Source: {contents.source}"),
        small_print(f"Builds on: {', '.join(under)}" if under else ""),
    ]


def heading_document(rules: Rules, book: Book) -> Document:
    """What comes before its contents. Its parts are only listed, and the slot `parts` follows that list."""
    parts = parts_of(book, rules)
    each_part = (block for each in parts for block in _part(book_row(each)))
    its_parts: Document = [section(parts_title(parts), *each_part, minor=True), Slot("parts")] if parts else []
    return [section(f"{book.title} ({book.name})", *about_document(book)), *its_parts]


def _part(row: BookRow) -> list[Block]:
    return [paragraph(LabelledLine(row.name, row.summary)), small_print(row.holdings)]


def fields_table(fields: Iterable[Field], note: Callable[[Field], str] = lambda field: "") -> Table | None:
    """Each field with its usual value, its description and any further `note` on it."""

    def usual(field: Field) -> str:
        return shown(field.default) if field.default is not None else "needed" if field.required else "optional"

    rows = [[field.name, usual(field), f"{described(field)} {note(field)}".strip()] for field in fields]
    return Table([], rows) if rows else None


def described(field: Field) -> str:
    return _sentences(field.ask.about, _takes(field))


def setting_row(setting: Setting) -> SettingRow:
    field = setting.field
    return SettingRow(field.name, shown(setting.value), field.ask.about, _takes(field), _why(field.ask.why))


def offered_setting_rows(book: Book) -> list[SettingRow]:
    """For a book that is not in use, and so has its usual values. One with no description is left out."""
    asks = ((name, ask) for name, ask in book.contents.setting.items() if ask.about)
    return [SettingRow(name, shown(ask.default), ask.about, takes="", why=_why(ask.why)) for name, ask in asks]


def settings_in(rules: Rules, books: Sequence[Book]) -> dict[str, Setting]:
    return {name: each for name, each in rules.settings.items() if any(each.book is book for book in books)}


def settings_section(settings: Iterable[Setting], *, reasons: bool = True) -> Section:
    lines = [row.in_full if reasons else row.in_brief for row in map(setting_row, settings)]
    return section("Settings in force", Lines("points", lines))


def rulings_in(
    rules: Rules, books: Sequence[Book], is_wanted: Callable[[Book, str], bool] = lambda book, name: True
) -> list[schema.Ruling]:
    """Those in force. Of two with one name, the later book's stands."""
    in_order = [book for book in rules.books if any(book is each for each in books)]
    held = ((book, name, ruling) for book in in_order for name, ruling in rules.rulings_of(book).items())
    return list({key(name): ruling for book, name, ruling in held if is_wanted(book, name)}.values())


def rulings_section(rulings: Sequence[schema.Ruling], *, reasons: bool = True) -> Section:
    whys = [_why(each.why) if reasons else "" for each in rulings]
    lines = [LabelledLine("", _sentences(each.says, why)) for each, why in zip(rulings, whys, strict=True)]
    title = f"{counted(len(rulings), 'ruling')}, and why" if any(whys) else "Rulings"
    return section(title, Lines("points", lines))


def _takes(field: Field) -> str:
    return f"{capital(field.takes)}."


def _why(reason: str) -> str:
    return reason and f"Why: {reason}"


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
