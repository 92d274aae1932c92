"""What goes on the printed sheet of the rules, and in what order."""

from collections.abc import Callable, Iterator, Sequence

from tenfoot.export.document import Lines, Section, Table, paragraph, section
from tenfoot.export.printed.cards import card
from tenfoot.export.printed.chances import PrintedChances
from tenfoot.export.printed.page import Page, compact, laid_out
from tenfoot.export.printed.secrets import is_for_the_referee, secret_tables
from tenfoot.export.results.rulebooks import outcome_lines, rule_document, rulings_section
from tenfoot.formula.values import shown
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, shelf
from tenfoot.text.checks import PlainCheck, in_common, in_plain_words
from tenfoot.text.lines import LabelledLine
from tenfoot.text.rules import RulesInWords
from tenfoot.words import capital, key, label, listed, spoken

# Whether what a book has under this name is printed.
Printed = Callable[[Book, str], bool]


def rules_sheet(
    rules: Rules,
    characters: Sequence[Sheet] = (),
    *,
    secrets: bool = False,
    whole: bool = False,
    only: Sequence[Book] = (),
    reasons: bool = False,
) -> Page:
    """For the players, unless `secrets` are wanted too. A book that lists what it `prints` is brief, unless `whole`.

    It has all the chosen books, or `only` some. With `reasons`, each ruling says why.
    """
    books, chances, game = list(only) or _printed_books(rules), PrintedChances(), Game(rules)
    hidden = set() if secrets else secret_tables(game)
    picks = {} if whole else {book.name: names for book in books if (names := _picked_from(book, books)) is not None}

    def printed(book: Book, name: str) -> bool:
        return book.name not in picks or key(name) in picks[book.name]

    every = [check for book in books for check in rules.checks_of(book) if printed(book, check.name)]
    withheld = [] if secrets else [check for check in every if is_for_the_referee(check, hidden)]
    checks = [in_plain_words(check, rules) for check in every if check not in withheld]
    brief = [each for each in checks if each.check.book.name in picks]
    sections = [section(_title(each), paragraph(each.check.about), chances.table(each)) for each in brief]
    in_full = [each for each in checks if each.check.book.name not in picks]
    sections += [each for family in _families(in_full) for each in _checks(family, chances)]
    sections += [section(f"{check.title} (secret)", paragraph("The referee has this rule.")) for check in withheld]
    sections += _tables(rules, books, in_full, hidden, printed)
    sections += [
        section(title, Lines("points", lines))
        for title, lines in RulesInWords(game, secrets=secrets).parts([b for b in books if b.name not in picks]).items()
    ]
    sections += [_settings(rules, books, in_full, secrets=secrets), _rulings(rules, books, printed, reasons=reasons)]
    books = [book for book in books if not any(map(book.is_part_of, books))]
    return Page(
        title=listed(book.title for book in books),
        about=[book.contents.about for book in books if book.contents.about],
        sections=laid_out([each for each in sections if each.blocks]),
        credits=[f"{book.title}: {book.contents.source}" for book in books if book.contents.source],
        cards=[card(rules, sheet, checks, chances) for sheet in characters],
        has_secrets=secrets,
    )


def _picked_from(book: Book, books: list[Book]) -> set[str] | None:
    """The keys of what it prints, by its own list or that of the book that it is a part of. None is everything."""
    lists = (each.contents.prints for each in books if each is book or book.is_part_of(each))
    return next((set(map(key, names)) for names in lists if names is not None), None)


def _printed_books(rules: Rules) -> list[Book]:
    """A book that is always on hand lies under all the others, unless it was asked for."""
    asked_for = [book for book in rules.books[len(shelf()["on_hand"]) :] if book.name in shelf()["on_hand"]]
    own = [book for book in rules.own_books if not (asked_for and book.name == shelf()["base"])]
    return [book for book in rules.books if any(book is each for each in own + asked_for)]


def _families(checks: Sequence[PlainCheck]) -> list[list[PlainCheck]]:
    """Checks that end in the very same row are variations on one rule."""
    families: dict[object, list[PlainCheck]] = {}
    for plain in checks:
        families.setdefault(plain.check.outcomes[-1].place, []).append(plain)
    return list(families.values())


def _checks(family: list[PlainCheck], chances: PrintedChances) -> Iterator[Section]:
    shared = in_common(family)
    if len(family) == 1 or len(shared.outcomes) < 2 or not all(each.follows(shared) for each in family):
        for plain in family:
            yield section(_title(plain), paragraph(plain.check.about), *rule_document(plain), chances.table(plain))
        return
    names = listed(each.check.title for each in family)
    first = "A check's own outcomes come before these." if any(each.without(shared).outcomes for each in family) else ""
    title = f"{family[0].check.book.title}: the common rule"
    yield section(title, paragraph(f"For {names}. {first}"), *rule_document(shared))
    for plain in family:
        own = plain.without(shared)
        opening = paragraph(plain.check.about, *own.steps, *own.notes)
        yield section(_title(plain), opening, outcome_lines(own), minor=True)
    for title, table in chances.tables(family):
        yield section(title, table)


def _title(plain: PlainCheck) -> str:
    return plain.check.title + (" (secret)" if plain.check.secret else "")


def _tables(
    rules: Rules, books: list[Book], checks: list[PlainCheck], hidden: set[str], printed: Printed
) -> Iterator[Section]:
    wanted = {key(name) for book in books for name in book.contents.table if printed(book, name)}
    wanted |= {key(name) for plain in checks for name in plain.tables}
    for name, table in rules.tables.items():
        if key(name) in wanted and name not in hidden:
            headings = [capital(each) if each[:2].isalpha() else each for each in table.grid.headings]
            yield section(f"{capital(spoken(name))} table", compact(Table(headings, table.grid.rows, table.about)))


def _settings(rules: Rules, books: list[Book], checks: list[PlainCheck], *, secrets: bool) -> Section:
    bearing = {*rules.chosen, *(name for plain in checks for name in rules.settings_of(plain.check))}
    lines = [
        LabelledLine(label(name), f"{shown(setting.value) or 'none'}. {setting.field.ask.about}".strip())
        for name, setting in rules.settings.items()
        if name in bearing or any(setting.book is book for book in books)
        if secrets or not setting.field.ask.secret
    ]
    return section("Settings in force", Lines("points", lines))


def _rulings(rules: Rules, books: list[Book], printed: Printed, *, reasons: bool) -> Section:
    rulings = {
        key(name): ruling for book in books for name, ruling in rules.rulings_of(book).items() if printed(book, name)
    }
    if reasons:
        return rulings_section(list(rulings.values()))
    return section("Rulings", Lines("points", [LabelledLine("", ruling.says) for ruling in rulings.values()]))
