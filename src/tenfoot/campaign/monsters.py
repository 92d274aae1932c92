"""Commands for the campaign's own monsters, and for monsters that serve a character."""

from typing import Any, Literal

from pydantic import ValidationError

from tenfoot.bestiary.importing import without_clashes
from tenfoot.campaign.battle import catch_up
from tenfoot.campaign.table import Command, Table
from tenfoot.errors import TenfootError
from tenfoot.rules.formula import work_out
from tenfoot.rules.values import shown
from tenfoot.words import counted, key, listed, spoken, tidy_name, unknown


class ImportMonsters(Command):
    """Adds monsters, each given as the keys of a rulebook's [monster] section."""

    do: Literal["import-monsters"] = "import-monsters"
    monsters: dict[str, dict[str, Any]]
    replace: bool = False
    skip: bool = False

    def apply(self, table: Table) -> dict[str, Any]:
        monsters = {tidy_name(name, "A monster's name"): fields for name, fields in self.monsters.items()}
        if not monsters:
            raise TenfootError("There are no monsters to import.")
        if not self.replace:
            monsters = without_clashes(monsters, list(table.game.bestiary.places), skip=self.skip)
        for name, fields in monsters.items():
            table.state.put("monster", key(name), {"name": name, "fields": fields})
        try:
            game = table.game
            for monster in [game.bestiary.find(name) for name in monsters]:
                if monster.section.rules:
                    game.combat.abilities_of(monster)
        except ValidationError as invalid:
            error = invalid.errors()[0]
            raise TenfootError(f"A monster's {'.'.join(map(str, error['loc']))} is wrong: {error['msg']}.") from None
        catch_up(table)
        table.confide(f"Imported {listed(monsters) if len(monsters) <= 10 else counted(len(monsters), 'monster')}.")
        return {"imported": list(monsters)}

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "monsters": list(self.monsters)}


class RemoveMonster(Command):
    """Removes a monster that was imported."""

    do: Literal["remove-monster"] = "remove-monster"
    name: str

    def apply(self, table: Table) -> None:
        game = table.game
        name = game.bestiary.named(self.name)
        if name not in game.imported:
            raise unknown("imported monster", self.name, game.imported)
        if any(each["monster"] and each["monster"][0] == name for each in table.state.all("creature").values()):
            raise TenfootError(f"{name} is in the fight. End that first.")
        table.state.put("monster", key(name), None)
        catch_up(table)
        table.confide(f"Removed {name}.")


class Bond(Command):
    """Records that a monster serves a character, rolling whatever its `bond` lists. With no master, ends that."""

    do: Literal["bond"] = "bond"
    monster: str
    master: str | None = None
    name: str | None = None

    def apply(self, table: Table) -> dict[str, Any]:
        monster = table.game.bestiary.find(self.monster)
        name = tidy_name(self.name or monster.name)
        if self.master is None:
            if not table.state.get("companion", key(name)):
                raise TenfootError(f"{name} serves nobody. Name a master for it.")
            table.state.put("companion", key(name), None)
            table.announce(f"{name} no longer serves anyone.")
            return {}
        master = table.character(self.master)
        table.dice.purpose = f"{name}'s bond"
        rolled = work_out(monster.bond, {}, table.dice)
        table.state.put(
            "companion", key(name), {"name": name, "monster": monster.name, "master": master.id, "rolled": rolled}
        )
        table.announce(f"{name} now serves {master.name}.")
        for each, value in rolled.items():
            table.confide(f"{name}'s {spoken(each)}: {shown(value)}.")
        return {"name": name, "master": master.name, "rolled": rolled}
