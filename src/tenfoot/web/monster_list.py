"""The monsters that the encounter form lists."""

from pydantic import AliasChoices, BaseModel, Field

from tenfoot.caching import cached_on_first_argument
from tenfoot.errors import TenfootError
from tenfoot.rulebook.game import Game
from tenfoot.text.monster_search import monsters_found
from tenfoot.text.monsters import Description, describe
from tenfoot.web.advice import with_advice

SHOWN = 40


class Search(BaseModel):
    """The encounter form's search. Monsters already `picked` stay listed, whatever is searched for."""

    find: str = Field("", max_length=200)
    picked: list[str] = Field([], max_length=1000, validation_alias=AliasChoices("monsters", "creatures"))

    def found(self, game: Game) -> tuple[list[Description], int]:
        """The monsters to list, and how many more match."""
        names = monsters_found(game, self.find)
        picked = {each.partition(" ")[2].strip() for each in self.picked}
        shown = names[:SHOWN] + [name for name in game.bestiary.places if name in picked and name not in names[:SHOWN]]
        return [_described(game, name) for name in shown], len(set(names) - set(shown))


@cached_on_first_argument
def _described(game: Game, name: str) -> Description:
    try:
        return describe(game.bestiary, name)
    except TenfootError as error:
        return Description(name, "", "", "", {}, {}, {}, [with_advice(error)])
