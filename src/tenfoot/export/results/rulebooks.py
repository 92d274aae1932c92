"""What a rulebook is, and all that it holds, in plain words."""

from collections.abc import Callable, Iterable, Mapping, Sequence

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
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules, Setting
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.source.books import Book
from tenfoot.text.checks import BARRED, PlainCheck, in_plain_words
from tenfoot.text.lines import LabelledLine
from tenfoot.text.rules import RulesInWords
from tenfoot.words import capital, counted, find, listed

# Whether to show what has this name.
Wanted = Callable[[str], bool]


@frozen
class BookRow:
    """A book among others. Commands call it by its `name`."""

    name: str
    title: str
    about: str
    holdings: str


@frozen
class SettingRow:
    """`takes` says which values are allowed. `why` is the author's reason, if there is one."""

    name: str
    value: str
    about: str
    takes: str
    why: str


def whole_books(rules: Rules) -> list[Book]:
    """Those in use that are not a part of another. Later ones win."""
    return [book for book in rules.books if not any(map(book.is_part_of, rules.books))]


def parts_of(book: Book, rules: Rules) -> list[Book]:
    return [each for each in rules.books if each.is_part_of(book)]


def parts_title(parts: Sequence[Book]) -> str:
    return f"Its {counted(len(parts), 'part')}"


def book_row(book: Book) -> BookRow:
    contents = book.contents
    checks = [name for name, check in contents.check.items() if not check.template]
    held = [counted(len(each), what) for what in ("table", "spell", "monster") if (each := getattr(contents, what))]
    holdings = [*([f"Checks: {', '.join(checks)}."] if checks else []), *([f"{listed(held)}."] if held else [])]
    return BookRow(book.name, book.title, contents.about, " ".join(holdings))


def about_document(book: Book, *, builds_on: bool = True) -> Document:
    """A shared rule's page names the game that it is for, in place of what it `builds_on`."""
    contents = book.contents
    under = [name for name in book.builds_on if builds_on and name not in contents.parts]
    return [
        paragraph(contents.about),
        small_print(contents.source and f"Source: {contents.source}"),
        small_print(f"Builds on: {', '.join(under)}" if under else ""),
    ]


def rulebook_document(rules: Rules, book: Book) -> Document:
    """Its parts are only listed, so that a large book fits on a screen. The slot `parts` follows that list."""
    parts = parts_of(book, rules)
    each_part = (block for each in parts for block in _part(book_row(each)))
    its_parts: Document = [_entry(parts_title(parts), *each_part), Slot("parts")] if parts else []
    return [section(f"{book.title} ({book.name})", *about_document(book)), *its_parts, *contents_document(rules, book)]


def _part(row: BookRow) -> list[Block]:
    return [paragraph(LabelledLine(row.name, row.about or row.title)), small_print(row.holdings)]


def contents_document(rules: Rules, book: Book, wanted: Wanted = lambda name: True) -> Document:
    from tomlkit import dumps

    contents = book.contents
    sections = [_check(each, rules) for each in rules.checks_of(book) if wanted(each.name)]
    for title, lines in RulesInWords(Game(rules), secrets=True).parts([book]).items():
        sections.append(_entry(title, Lines("points", [each for each in lines if wanted(each.lead)])))
    for name in filter(wanted, contents.table):
        table = rules.table(name)
        sections.append(_entry(f"Table: {name}", paragraph(table.about), Table(table.grid.headings, table.grid.rows)))
    fields = filter(wanted, contents.sheet.ask if contents.sheet else ())
    sections.append(_entry("On a character's sheet", fields_table(map(rules.sheets.field, fields))))
    counts = filter(wanted, contents.party.ask if contents.party else ())
    sections.append(_entry("The party's counts", fields_table(find("count", e, rules.party.fields) for e in counts)))
    for name in filter(wanted, ("casting", "shop", "encounter")):
        if written := getattr(contents, name):
            sections.append(_entry(capital(name), paragraph(dumps(written.written()).strip())))
    sections.append(_entry("Monsters", paragraph(", ".join(filter(wanted, contents.monster)))))
    for name in filter(wanted, contents.tactics):
        sections.append(_entry(f"Tactics: {name}", paragraph(contents.tactics[name].about or "No description.")))
    settings = {name: each for name, each in rules.settings.items() if each.book is book and wanted(name)}
    rulings = [ruling for name, ruling in rules.rulings_of(book).items() if wanted(name)]
    sections += [settings_section(settings), rulings_section(rulings)]
    return [each for each in sections if each.blocks]


def _entry(title: str, *blocks: Block | None) -> Section:
    return section(title, *blocks, minor=True)


def _check(check: Check, rules: Rules) -> Section:
    inputs = [name if each.default is None else f"{name}={shown(each.default)}" for name, each in check.inputs.items()]
    return _entry(
        check.address + (" (secret)" if check.secret else ""),
        paragraph(check.about),
        *rule_document(in_plain_words(check, rules)),
        small_print("Inputs:", *inputs) if inputs else None,
    )


def rule_document(plain: PlainCheck) -> Document:
    """How a check is rolled, and what comes of it."""
    return [paragraph(*plain.steps), outcome_lines(plain), paragraph(*plain.notes)]


def outcome_lines(plain: PlainCheck) -> Lines:
    """Bars come first and in no order that matters, so they share a row."""
    bars = [line for line in plain.outcomes if line.lead == BARRED]
    together = [LabelledLine(BARRED, " • ".join(line.text for line in bars))] if bars else []
    return Lines("outcomes", together + [line for line in plain.outcomes if line not in bars])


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


def settings_section(settings: Mapping[str, Setting]) -> Section:
    rows = map(setting_row, settings.values())
    lines = [LabelledLine(f"{row.name} = {row.value}", _sentences(row.about, row.takes, row.why)) for row in rows]
    return _entry("Settings", Lines("points", lines))


def rulings_section(rulings: Sequence[schema.Ruling]) -> Section:
    lines = [LabelledLine("", _sentences(each.says, _why(each.why))) for each in rulings]
    reasons = ", and why" if any(each.why for each in rulings) else ""
    return _entry(counted(len(rulings), "ruling") + reasons, Lines("points", lines))


def _takes(field: Field) -> str:
    return f"{capital(field.takes)}."


def _why(reason: str) -> str:
    return reason and f"Why: {reason}"


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
