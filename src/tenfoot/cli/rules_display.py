"""Rulebooks in a terminal."""

from collections.abc import Iterable

from tenfoot.cli.output import columns, heading, line, say
from tenfoot.formula.values import shown
from tenfoot.rulebook.books import Book
from tenfoot.rulebook.checks import Check
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules, Setting
from tenfoot.words import capital, find


def show_inputs(rules: Rules, check: Check, address: str) -> None:
    heading(f"tenfoot check {address} [name=value ...]")
    if check.about:
        say(check.about)
    if check.inputs:
        heading("Inputs", spaced=True)
        _fields(check.inputs.values(), check)
    if settings := rules.settings_of(check):
        heading("Settings, changed with --set name=value", spaced=True)
        columns(([name, shown(each.value), _described(each.field)] for name, each in settings.items()), indent=2)
    line()
    say("`tenfoot check --help` lists the options.")


def _described(field: Field) -> str:
    return f"{field.ask.about} {capital(field.takes)}.".strip()


def _fields(fields: Iterable[Field], check: Check | None = None) -> None:
    def usual(field: Field) -> str:
        return shown(field.default) if field.default is not None else "needed" if field.required else "optional"

    def filled(field: Field) -> str:
        source = check.froms.get(field.name) if check else None
        options = [option for name, option in [("me", "--who"), ("foe", "--vs")] if source and name in source.uses]
        return f" Filled by {options[-1]}." if options else ""

    columns(([field.name, usual(field), _described(field) + filled(field)] for field in fields), indent=2)


def show_settings(settings: dict[str, Setting]) -> None:
    for name, setting in settings.items():
        say((f"{name} = {shown(setting.value)}", "bold"), f" ({setting.field.takes})", indent=2, hang=2)
        if words := " ".join(
            filter(None, [setting.field.ask.about, setting.field.ask.why and f"Why: {setting.field.ask.why}"])
        ):
            say(words, indent=4)


def _show_beyond_checks(rules: Rules, book: Book) -> None:
    from tenfoot.text.rules import RulesInWords

    for title, lines in RulesInWords(Game(rules), secrets=True).parts([book]).items():
        heading(title, spaced=True)
        for each in lines:
            say(f"- {each}", indent=2, hang=2)


def show_book(rules: Rules, book: Book, *, first: bool) -> None:
    from tenfoot.text.checks import in_plain_words

    contents = book.contents
    heading(f"{book.title} ({book.name})", spaced=not first)
    for words in (
        contents.about,
        contents.source and f"Source: {contents.source}",
        book.builds_on and f"Builds on: {', '.join(book.builds_on)}",
    ):
        if words:
            say(words)
    for check in rules.checks_of(book):
        heading(check.address + (" (secret)" if check.secret else ""), spaced=True)
        if check.about:
            say(check.about, indent=2)
        plain = in_plain_words(check, rules)
        for each in plain.lines:
            say("- " if each in plain.outcomes else "", str(each), indent=2, hang=2)
        if check.inputs:
            usual = (
                name if each.default is None else f"{name}={shown(each.default)}" for name, each in check.inputs.items()
            )
            say(("Inputs: " + " ".join(usual), "dim"), indent=2, hang=2)
    _show_beyond_checks(rules, book)
    for name in contents.table:
        table = rules.table(name)
        heading(f"Table: {name}", spaced=True)
        if table.about:
            say(table.about, indent=2)
        columns([table.grid.headings, *table.grid.rows], headed=True, indent=2)
    if contents.sheet and contents.sheet.ask:
        heading("On a character's sheet", spaced=True)
        _fields(rules.sheets.field(name) for name in contents.sheet.ask)
    if contents.party and contents.party.ask:
        heading("The party's counts", spaced=True)
        _fields(find("count", name, rules.party.fields) for name in contents.party.ask)
    if contents.monster:
        heading("Monsters", spaced=True)
        say(", ".join(contents.monster), indent=2)
    if settings := {name: each for name, each in rules.settings.items() if each.book is book}:
        heading("Settings", spaced=True)
        show_settings(settings)
    if contents.ruling:
        heading("Rulings", spaced=True)
    for ruling in contents.ruling.values():
        say(f"- {ruling.says} ", (ruling.why and f"Why: {ruling.why}", "dim"), indent=2, hang=2)
