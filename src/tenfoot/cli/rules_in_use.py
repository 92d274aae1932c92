"""Which rules a command means: the campaign's, or a book named outright."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tenfoot.check_addresses import Address
from tenfoot.cli.finding_campaign import campaign_if_any
from tenfoot.cli.output import aside
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.files import read_text
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.loading import load_game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book, bundled_names, checksum, open_book, shelf, split_names
from tenfoot.words import key, match

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign


def campaign_rules(campaign: Campaign | None, address: Address) -> Rules | None:
    """The campaign's rules, if this is one of its checks just as the campaign has it."""
    if campaign is None:
        return None
    with campaign.look() as state:
        rules = state.rules
    if not match(address.check, rules.checks):
        return None if address.book else rules
    book = rules.check(address.check).book
    wholes = [each for each in rules.books if book.is_part_of(each)]
    if address.book is None or any(_is_name_of(address.book, each) for each in [book, *wholes]):
        return rules
    is_file = Path(address.book).suffix and "," not in address.book
    return rules if is_file and open_book(address.book).text == book.text else None


def _is_name_of(reference: str, book: Book) -> bool:
    """Whether `reference` is the bare name of this book. A bundled book's name never means a file's book."""
    return key(reference) == key(book.name) and not (book.path and match(book.name, bundled_names()))


def rules_named(books: str | None, campaign: Campaign | None) -> Rules:
    """The campaign's rules if it has all these books, or none are named; otherwise the books themselves."""
    if campaign:
        with campaign.look() as state:
            rules = state.rules
        if all(any(_is_name_of(each, book) for book in rules.books) for each in split_names(books or [])):
            mention_edits(campaign, rules.books)
            return rules
    return load_game(books or "").rules


def file_of(book: Book, campaign: Campaign) -> Path | None:
    """Where an adopted book is now. It is looked for beside the campaign first, as the two are moved together."""
    places = [campaign.path.parent / book.path.name, book.path] if book.path else []
    return next((path for path in places if path.is_file()), None)


def mention_edits(campaign: Campaign, books: Iterable[Book]) -> None:
    for book in books:
        with suppress(TenfootError):
            if (path := file_of(book, campaign)) and checksum(read_text(path)) not in (book.checksum, book.edited):
                aside(f"{path.name} differs from the campaign's copy. `tenfoot rules adopt` brings in the edit.")


def rules_and_situation(
    campaign: Campaign | None, address: Address, who: str | None, vs: str | None
) -> tuple[Rules, Situation]:
    """The rules for a check, with the creatures named as those rules see them."""
    own = campaign_rules(campaign, address)
    if own and campaign:
        mention_edits(campaign, [own.check(address.check).book])
    game = None if own else load_game(address.books())
    rules = game.rules if game else own
    assert rules
    if campaign and (own or who or vs):
        from tenfoot.campaign.commands.checks import someone

        with campaign.look() as state:
            world = state.world if own else state.world_under(Game(rules, state.game.imported))
        me, foe = (someone(world, name) if name else None for name in (who, vs))
        return rules, Situation(me=me, foe=foe, world=world)
    if who:
        raise TenfootError("--who needs a campaign. Make one with `tenfoot new`, or name one with -c FILE.")
    return rules, Situation(foe=game.opponent(vs) if game and vs else None)


@contextmanager
def world_in_use(books: str | None, file: Path | None) -> Iterator[World]:
    """For reading tables: the books named, or else the campaign, or else the base book."""
    if campaign := None if books else campaign_if_any(file):
        with campaign.look() as state:
            yield state.world
    else:
        yield World(load_game(books or shelf()["base"]))


def game_in_use(books: str | None, file: Path | None) -> Game:
    """The books named, or else the campaign's, or else the base book. A campaign's own monsters come along."""
    campaign = campaign_if_any(file)
    if campaign is None:
        return load_game(books or shelf()["base"])
    with campaign.look() as state:
        if not books:
            return state.game
        rules = load_game(books).rules
        left_out = [
            book.name for book in state.rules.named_books if book.name not in [each.name for each in rules.books]
        ]
        if left_out and rules.books[-1].path:
            aside(f"These are not the campaign's rules. To keep those too, say --rules {','.join(left_out)},{books}")
        return Game(rules, state.game.imported)
