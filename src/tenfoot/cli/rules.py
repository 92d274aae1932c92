"""`rules`: listing, showing, checking and adopting rulebooks."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tenfoot.campaign.bundled_fixes import mends_to, newer_book_notice
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.shelved_books import own_copy, shelved
from tenfoot.cli import options as o
from tenfoot.cli.finding_campaign import campaign_if_any, the_campaign
from tenfoot.cli.output import aside, columns, heading, line, print_json, say, show_document
from tenfoot.cli.replies import give
from tenfoot.cli.rules_in_use import file_of, rules_named
from tenfoot.errors import TenfootError
from tenfoot.export.renderers.monospace import Styled
from tenfoot.files import write_file
from tenfoot.formula.values import shown
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.loading import load_game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import (
    Book,
    bundled,
    bundled_names,
    bundled_text,
    open_book,
    open_stack,
    shelf,
    split_names,
    stack,
)
from tenfoot.words import capital, key, match, pairs, quoted, spoken

if TYPE_CHECKING:
    from tenfoot.export.results.rulebooks import BookRow

commands = typer.Typer()
rules = typer.Typer(no_args_is_help=True, help="List, show, write, check and adopt rulebooks.")
commands.add_typer(rules, name="rules")

Books = Annotated[str | None, typer.Argument(metavar="BOOK", show_default=False, help="A bundled name or a file.")]


def _checks(book: Book) -> list[str]:
    return [name for name, check in book.contents.check.items() if not check.template]


def _summary(book: Book) -> dict[str, Any]:
    contents = book.contents
    about = {"name": book.name, "title": book.title, "about": contents.about, "source": contents.source}
    return about | {"checks": _checks(book), "monsters": list(contents.monster)}


@rules.command("list")
def list_books(file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """List the bundled rulebooks and their checks, and those of the campaign."""
    from tenfoot.export.results.rulebooks import ON_THE_SHELF, book_row, whole_books

    books, in_use, wholes, on_shelf = [bundled(name) for name in shelf()["books"]], [], [], {}
    if campaign := campaign_if_any(file):
        with campaign.look() as state:
            in_use, wholes, on_shelf = state.rules.books, whole_books(state.rules), shelved(state)
        books += [book for book in in_use if book.path or not match(book.name, bundled_names())]
    if as_json:
        print_json(
            {
                "books": [_summary(book) for book in books],
                "in_use": [book.name for book in in_use],
                "shelf": list(on_shelf),
            }
        )
        return
    _show_rows(map(book_row, books))
    if wholes:
        line()
        say(f"This campaign uses {', '.join(book.name for book in wholes)}. Later ones win.")
    if on_shelf:
        heading(ON_THE_SHELF)
        _show_rows(book_row(book, label) for label, book in on_shelf.items())
        say(f"`tenfoot rules adopt {next(iter(on_shelf))}` puts that back in use.")
    _mention_mends(in_use)


def _show_rows(books: Iterable["BookRow"]) -> None:
    rows: list[list[Styled]] = []
    for book in books:
        rows.append([(book.name, "bold"), book.summary])
        rows += [["", (book.holdings, "dim")]] if book.holdings else []
    columns(rows)


def _mention_mends(books: list[Book]) -> None:
    for book in filter(mends_to, books):
        aside(f"{newer_book_notice(book)}\n`tenfoot rules adopt {book.name}` brings that in.")


@rules.command()
def show(
    books: Books = None,
    find: Annotated[str | None, typer.Option("--find", metavar="WORD", help="Only what has this in its name.")] = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Show a rulebook's checks, tables, settings and rulings. By default, the campaign's."""
    in_use = rules_named(books, campaign_if_any(file) if books else the_campaign(file))
    named = [key(Path(name).stem) for name in split_names(books or [])]
    chosen = [book for book in in_use.books if key(book.name) in named] or in_use.named_books
    whole = [book for book in in_use.books if book in chosen or any(map(book.is_part_of, chosen))]
    if as_json:
        print_json({"books": [_details(in_use, book) for book in whole]})
    elif find:
        _show_found(in_use, whole, find)
    else:
        _show_books(in_use, chosen)
    _mention_mends(in_use.books)


def _show_books(in_use: Rules, books: list[Book]) -> None:
    from tenfoot.export.results.book_contents import rulebook_document
    from tenfoot.export.results.rulebooks import parts_of

    game = Game(in_use)
    for book in books:
        if book is not books[0]:
            line()
        part = next((each.name for each in parts_of(book, in_use)), "")
        hint = f"`tenfoot rules show {part}` shows one, and `--find WORD` whatever has that in its name."
        show_document(rulebook_document(game, book), parts=hint, **_how_to_check(in_use, [book]))


def _show_found(in_use: Rules, books: list[Book], word: str) -> None:
    from tenfoot.export.results.book_contents import BookContents, as_entries

    if found := BookContents(Game(in_use), books, search=word).in_full():
        show_document(as_entries(found), **_how_to_check(in_use, books))
    else:
        say(f"Nothing in these rules has {quoted(word)} in its name.")


def _how_to_check(in_use: Rules, books: list[Book]) -> dict[str, str]:
    """What to type for each check, with its inputs, by its address."""
    hints = {}
    for check in (each for book in books for each in in_use.checks_of(book)):
        inputs = [name if e.default is None else f"{name}={shown(e.default)}" for name, e in check.inputs.items()]
        hints[check.address] = f"`tenfoot check {check.address}`" + (f" takes {' '.join(inputs)}" if inputs else "")
    return hints


def _details(in_use: Rules, book: Book) -> dict[str, Any]:
    from tenfoot.export.results.rulebooks import settings_in

    tables = {name: in_use.table(name).grid for name in book.contents.table}
    return _summary(book) | {
        "checks": {
            check.name: {
                "about": check.about,
                "secret": check.secret,
                "inputs": {name: each.as_json() for name, each in check.inputs.items()},
            }
            for check in in_use.checks_of(book)
        },
        "tables": {name: [grid.headings, *grid.rows] for name, grid in tables.items()},
        "settings": {
            name: each.field.as_json() | {"value": each.value, "why": each.field.ask.why}
            for name, each in settings_in(in_use, [book]).items()
        },
        "rulings": {name: ruling.model_dump() for name, ruling in book.contents.ruling.items()},
    }


@rules.command("new")
def new_book(
    path: Annotated[Path, typer.Argument(metavar="FILE")],
    under: Annotated[str | None, typer.Option("--from", metavar="BOOK", help="The rulebook to build on.")] = None,
    as_json: o.Json = False,
) -> None:
    """Write a short, working rulebook for you to edit. It never overwrites a file."""
    from tenfoot.authoring.starters import new_rulebook

    if not key(path.stem.strip(".")):
        raise TenfootError("Name the file to write, as in house.toml.")
    path = path if path.suffix else path.with_suffix(".toml")
    if path.suffix.lower() != ".toml":
        raise TenfootError(f"A rulebook's file ends in .toml, as in {path.stem}.toml.")
    if under:
        load_game(under)
    books = [_as_seen_from(path, open_book(name)) for name in split_names(under or [])]
    write_file(path, new_rulebook(capital(spoken(path.stem)), ",".join(books) or None))
    if as_json:
        print_json({"file": str(path)})
    else:
        say(f"Wrote {path}. Open it in a text editor, and after each change run: tenfoot rules check {path}")


def _as_seen_from(file: Path, book: Book) -> str:
    """The name by which the rulebook at `file` refers to `book`: a bundled name, or a path from its own folder."""
    if book.path is None:
        return book.name
    try:
        return Path(os.path.relpath(book.path, file.resolve().parent)).as_posix()
    except ValueError:  # on another drive
        return book.path.as_posix()


@rules.command("check")
def check_book(
    reference: Annotated[str, typer.Argument(metavar="FILE")], file: o.CampaignFile = None, as_json: o.Json = False
) -> None:
    """Find a rulebook's faults, and play it to show what each row does. In a campaign, on top of its rules."""
    from tenfoot.authoring.proofreading.proofs import proofread
    from tenfoot.export.results.proofs import proof_document
    from tenfoot.rulebook.source.restacking import restacked

    book = open_book(reference)
    stacked = stack([book])
    if book.path and (campaign := campaign_if_any(file)):
        with campaign.look() as state:
            stacked = restacked(state.rules.books, [each for each in stacked if each.path])
    proof = proofread(book, stacked)
    if as_json:
        print_json(_summary(book) | proof.as_json())
        return
    show_document(proof_document(proof))


@rules.command("set")
def set_rules(words: o.Pairs = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Change the campaign's settings, or with none given, list them."""
    from tenfoot.campaign.commands.rulebooks import ChangeSettings

    campaign = the_campaign(file)
    if words:
        give(campaign, ChangeSettings(settings=pairs(words)), as_json)
        return
    with campaign.look() as state:
        settings = state.rules.settings
    if as_json:
        print_json({"settings": {name: each.value for name, each in settings.items()}})
    else:
        from tenfoot.export.results.rulebooks import settings_section

        show_document([settings_section(settings.values())])


@rules.command()
def adopt(
    books: Books = None, replace: o.Replace = False, file: o.CampaignFile = None, as_json: o.Json = False
) -> None:
    """Bring a new or edited rulebook into the campaign. By default, read again all that it has."""
    from tenfoot.campaign.commands.rulebooks import Adopt, BookText, TakeBook

    campaign = the_campaign(file)
    with campaign.look() as state:
        in_use, label = state.rules.books, match(books or "", shelved(state))
    if label:
        give(campaign, TakeBook(label=label), as_json)
        return
    if books:
        named = [key(Path(name).stem) for name in split_names(books)]
        offered = [each for each in open_stack(books) if each.path or key(each.name) in named]
    else:
        offered = [each for book in in_use if (each := _current_version(book, campaign))]
    give(campaign, Adopt(books=[BookText.of(book) for book in offered], replace=replace), as_json)


def _current_version(book: Book, campaign: Campaign) -> Book | None:
    """The current version of an adopted book, from its file or the bundle. None if it came from neither."""
    if book.path is None:
        return bundled(book.name) if book.name in bundled_names() else None
    if path := file_of(book, campaign):
        return open_book(str(path.resolve()))
    raise TenfootError(f"{book.path} is no longer there. Name the file to adopt.")


@rules.command()
def export(
    book: Annotated[
        str,
        typer.Argument(metavar="BOOK", help="One that is in use, or on the shelf. With no campaign, a bundled one."),
    ],
    path: Annotated[Path, typer.Argument(metavar="FILE")],
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Write the campaign's copy of a rulebook to a file. It never overwrites one."""
    if (name := match(book, bundled_names())) and not campaign_if_any(file):
        write_file(path, bundled_text(name))
    else:
        with the_campaign(file).look() as state:
            write_file(path, own_copy(state, book).text)
    if as_json:
        print_json({"file": str(path)})
    else:
        say(f"Wrote {path}.")


@rules.command()
def drop(
    book: Annotated[str, typer.Argument(metavar="BOOK")], file: o.CampaignFile = None, as_json: o.Json = False
) -> None:
    """Stop using a rulebook in the campaign."""
    from tenfoot.campaign.commands.rulebooks import DropBook

    give(the_campaign(file), DropBook(name=book), as_json)
