"""Commands for the campaign's own monsters."""

from typing import Any, Literal

from pydantic import ValidationError

from tenfoot.campaign.battle import catch_up
from tenfoot.campaign.state import CampaignState, Command
from tenfoot.errors import TenfootError
from tenfoot.readers.statblocks.importing import without_clashes
from tenfoot.words import counted, key, listed, tidy_name, unknown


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
            game = state.game
            for monster in [game.bestiary.find(name) for name in monsters]:
                if monster.section.rules:
                    game.combat.abilities_of(monster)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            raise TenfootError(f"A monster's {'.'.join(map(str, error['loc']))} is wrong: {error['msg']}.") from None
        catch_up(state)
        state.confide(f"Imported {listed(monsters) if len(monsters) <= 10 else counted(len(monsters), 'monster')}.")
        return {"imported": list(monsters)}

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "monsters": list(self.monsters)}


class RemoveMonster(Command):
    """Removes a monster that was imported."""

    do: Literal["remove-monster"] = "remove-monster"
    name: str

    def apply(self, state: CampaignState) -> None:
        game = state.game
        name = game.bestiary.named(self.name)
        if name not in game.imported:
            raise unknown("imported monster", self.name, game.imported)
        if any(each["monster"] and each["monster"][0] == name for each in state.records.all("creature").values()):
            raise TenfootError(f"{name} is in the fight. End that first.")
        state.records.put("monster", key(name), None)
        catch_up(state)
        state.confide(f"Removed {name}.")
