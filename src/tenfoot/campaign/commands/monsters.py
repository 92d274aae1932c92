"""Commands for the campaign's own monsters."""

from typing import Any, Literal

from pydantic import ValidationError

from tenfoot.campaign.state import CampaignState, Command
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.readers.statblocks.importing import without_clashes
from tenfoot.text.invalid import in_plain_words
from tenfoot.words import counted, key, listed, tidy_name, unknown


def kinds_in_fight(world: World) -> list[str]:
    """Those that are there, and those that are on their way."""
    fight = world.fight
    return (
        [*(each.kind for each in fight.monsters), *(each.monster.name for each, _ in fight.arriving)] if fight else []
    )


class ImportMonsters(Command):
    """Adds monsters, each given as the keys of a rulebook's [monster] section."""

    do: Literal["import-monsters"] = "import-monsters"
    monsters: dict[str, dict[str, Any]]
    replace: bool = False
    skip: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        monsters = {tidy_name(name, "A monster's name"): fields for name, fields in self.monsters.items()}
        if not monsters:
            raise TenfootError("There are no monsters to import.")
        if not self.replace:
            monsters = without_clashes(monsters, list(state.game.bestiary.places), skip=self.skip)
        for name, fields in monsters.items():
            state.records.put("monster", key(name), {"name": name, "fields": fields})
        try:
            game = state.rules_changed().game
            for monster in [game.bestiary.find(name) for name in monsters]:
                game.monster_triggers(monster)
        except ValidationError as invalid:
            raise TenfootError(in_plain_words(invalid.errors())) from None
        state.confide(f"Imported {listed(monsters) if len(monsters) <= 10 else counted(len(monsters), 'monster')}.")
        return {"imported": list(monsters)}

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "monsters": list(self.monsters)}


class SaveMonster(Command):
    """Adds one monster, given as the keys of a rulebook's [monster] section."""

    do: Literal["save-monster"] = "save-monster"
    name: str
    fields: dict[str, Any]
    replace: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        return ImportMonsters(monsters={self.name: self.fields}, replace=self.replace).apply(state)

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "name": self.name}


class RemoveMonster(Command):
    """Removes a monster that was imported."""

    do: Literal["remove-monster"] = "remove-monster"
    name: str

    def apply(self, state: CampaignState) -> None:
        game = state.game
        name = game.bestiary.named(self.name)
        if name not in game.imported:
            raise unknown("imported monster", self.name, game.imported)
        if name in kinds_in_fight(state.world):
            raise TenfootError(f"{name} is in the fight. End that first.")
        state.records.put("monster", key(name), None)
        state.rules_changed()
        state.confide(f"Removed {name}.")
