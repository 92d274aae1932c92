"""A rulebook that is still in the editor, and the game that adopting it would make."""

from contextlib import suppress
from typing import NamedTuple

from pydantic import BaseModel

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.state import CampaignState
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.loading import checked_game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import Book
from tenfoot.rulebook.source.restacking import restacked
from tenfoot.words import find, key, tidy_name


class EditorBoxes(BaseModel):
    """The editor's two boxes, either of which may be blank for now."""

    name: str = "draft"
    text: str = ""


class Draft(BaseModel):
    """The editor's form, as it is posted."""

    books: tuple[EditorBoxes]

    @property
    def text(self) -> str:
        return self.books[0].text.replace("\r\n", "\n")

    def book(self, in_use: Rules) -> Book:
        old = self._replaced(in_use)
        name = old.name if old else tidy_name(self.books[0].name, "A rulebook's name")
        return Book.of(name, self.text, old.path if old else None)

    def file(self, in_use: Rules) -> str:
        """The name by which error messages refer to the draft. This works even if the draft does not parse."""
        old = self._replaced(in_use)
        return old.place.file if old else " ".join(self.books[0].name.split())

    def _replaced(self, in_use: Rules) -> Book | None:
        return next((each for each in reversed(in_use.books) if key(each.name) == key(self.books[0].name)), None)


class Games(NamedTuple):
    present: Game
    draft: Game

    def worlds(self, state: CampaignState) -> dict[str, World]:
        """A copy of the campaign's world, with no fight, under each game. Use them only while `state` is open."""
        worlds = {"now": state.world_under(self.present), "draft": state.world_under(self.draft)}
        for world in worlds.values():
            world.tables = state.tables
        return worlds


def draft_games(campaign: Campaign, draft: Draft) -> Games:
    """The campaign's game as it is, and as it would be. Raises the faults that would stop the draft being adopted."""
    with campaign.look() as state:
        present = state.game
    book = draft.book(present.rules)
    return Games(present, carried_over(present, checked_game(restacked(present.rules.books, [book]), [book])))


def carried_over(present: Game, drafted: Game) -> Game:
    """The drafted game with the campaign's own monsters, and those of its settings that still apply."""
    chosen = {}
    for name, value in present.rules.chosen.items():
        with suppress(TenfootError):
            chosen[name] = find("setting", name, drafted.rules.settings).field.read(value)
    return Game(drafted.rules.with_settings(chosen), present.imported)
