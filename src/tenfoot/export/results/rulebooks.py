"""What a rulebook is, and all that it holds, in plain words."""

from collections.abc import Callable, Iterable, Mapping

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
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules, Setting
from tenfoot.rulebook.source import schema
from tenfoot.rulebook.source.books import Book
from tenfoot.text.checks import in_plain_words
from tenfoot.text.lines import LabelledLine
from tenfoot.text.rules import RulesInWords
from tenfoot.words import capital, counted, find, listed

# Whether to show what has this name.
Wanted = Callable[[str], bool]


def rulebook_document(rules: Rules, book: Book) -> Document:
    """Its parts are only listed, so that a large book fits on a screen. The slot `parts` follows that list."""
    contents, parts = book.contents, parts_of(book, rules)
    under = [name for name in book.builds_on if name not in contents.parts]
    opening = section(
        f"{book.title} ({book.name})",
        paragraph(contents.about),
        paragraph(contents.source and f"Source: {contents.source}"),
        paragraph(f"Builds on: {', '.join(under)}" if under else ""),
    )
    each_part = (block for each in parts for block in _part(each))
    its_parts: Document = [_entry("Its parts", *each_part), Slot("parts")] if parts else []
    return [opening, *its_parts, *contents_document(rules, book)]


def parts_of(book: Book, rules: Rules) -> list[Book]:
    return [each for each in rules.books if each.is_part_of(book)]


def _part(book: Book) -> list[Block]:
    return [paragraph(LabelledLine(book.name, book.contents.about or book.title)), small_print(holdings(book))]


def holdings(book: Book) -> str:
    contents = book.contents
    checks = [name for name, check in contents.check.items() if not check.template]
    held = [counted(len(each), what) for what in ("table", "spell", "monster") if (each := getattr(contents, what))]
    return " ".join([*([f"Checks: {', '.join(checks)}."] if checks else []), *([f"{listed(held)}."] if held else [])])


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
    sections += [settings_section(settings), _entry("Rulings", *rulings_document(rulings))]
    return [each for each in sections if each.blocks]


def _entry(title: str, *blocks: Block | None) -> Section:
    return section(title, *blocks, minor=True)


def _check(check: Check, rules: Rules) -> Section:
    plain = in_plain_words(check, rules)
    inputs = [name if each.default is None else f"{name}={shown(each.default)}" for name, each in check.inputs.items()]
    return _entry(
        check.address + (" (secret)" if check.secret else ""),
        paragraph(check.about),
        *map(paragraph, plain.steps),
        Lines("outcomes", plain.outcomes),
        *map(paragraph, plain.notes),
        small_print("Inputs:", *inputs) if inputs else None,
    )


def fields_table(fields: Iterable[Field], note: Callable[[Field], str] = lambda field: "") -> Table | None:
    """Each field with its usual value, its description and any further `note` on it."""

    def usual(field: Field) -> str:
        return shown(field.default) if field.default is not None else "needed" if field.required else "optional"

    rows = [[field.name, usual(field), f"{described(field)} {note(field)}".strip()] for field in fields]
    return Table([], rows) if rows else None


def described(field: Field) -> str:
    return f"{field.ask.about} {capital(field.takes)}.".strip()


def settings_section(settings: Mapping[str, Setting]) -> Section:
    lines = [
        LabelledLine(f"{name} = {shown(each.value)}", _with_why(described(each.field), each.field.ask.why))
        for name, each in settings.items()
    ]
    return _entry("Settings", Lines("points", lines))


def rulings_document(rulings: Iterable[schema.Ruling]) -> Document:
    return [Lines("points", [LabelledLine("", _with_why(each.says, each.why)) for each in rulings])]


def _with_why(words: str, why: str) -> str:
    return f"{words} Why: {why}" if why else words
