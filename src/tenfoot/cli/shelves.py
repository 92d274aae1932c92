"""Which rules a command means: the campaign's, or a book named outright."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from tenfoot.cli.session import campaign_if_any
from tenfoot.errors import TenfootError
from tenfoot.fight.game import Game
from tenfoot.rules.addresses import Address
from tenfoot.rules.books import bundled_names, open_book, shelf
from tenfoot.rules.checks import Situation
from tenfoot.rules.stack import Rules
from tenfoot.words import key, match

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign


def campaign_rules(campaign: Campaign | None, address: Address) -> Rules | None:
    """The campaign's rules, if this is one of its checks just as the campaign has it."""
    if campaign is None:
        return None
    with campaign.look() as table:
        rules = table.rules
    if address.book is None:
        return rules
    if not match(address.check, rules.checks) or "," in address.book:
        return None
    book = rules.check(address.check).book
    if key(address.book) == key(book.name):
        return None if book.path and match(book.name, bundled_names()) else rules
    return rules if Path(address.book).suffix and open_book(address.book).text == book.text else None


def situated(campaign: Campaign | None, address: Address, who: str | None, vs: str | None) -> tuple[Rules, Situation]:
    """The rules for a check, with the creatures named as those rules see them."""
    own = campaign_rules(campaign, address)
    game = None if own else Game.load(address.books())
    rules = game.rules if game else own
    assert rules
    if campaign and (who or vs):
        from tenfoot.campaign.rolls import someone

        with campaign.look() as table:
            me, foe = (someone(table, name, None if own else rules) if name else None for name in (who, vs))
        return rules, Situation(me=me, foe=foe)
    if who:
        raise TenfootError("--who needs a campaign. Make one with `tenfoot new`, or name one with -c FILE.")
    return rules, Situation(foe=game.opponent(vs) if game and vs else None)


def game_in_use(books: str | None, file: Path | None) -> Game:
    """The books named, or else the campaign's, or else the base book. A campaign's own monsters come along."""
    campaign = campaign_if_any(file)
    if campaign is None:
        return Game.load(books or shelf()["base"])
    with campaign.look() as table:
        return Game(Game.load(books).rules, table.game.imported) if books else table.game
