"""Commands for the campaign's own monsters."""

import json
from itertools import zip_longest
from typing import Any, Literal, TypeGuard

from pydantic import BaseModel, ConfigDict, ValidationError

from tenfoot.campaign.state import CampaignState, Command
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.readers.statblocks.importing import Fields, without_clashes
from tenfoot.rulebook.printed import outdated_by
from tenfoot.text.invalid import in_plain_words
from tenfoot.text.monsters import PRINTED_LABELS
from tenfoot.words import counted, key, listed, tidy_name, unknown


def kinds_in_fight(world: World) -> list[str]:
    """Those that are there, and those that are on their way."""
    fight = world.fight
    return (
        [*(each.kind for each in fight.monsters), *(each.monster.name for each, _ in fight.arriving)] if fight else []
    )


def _save(state: CampaignState, offered: dict[str, Fields], taken: list[str], *, skip: bool) -> dict[str, Any]:
    if not offered:
        raise TenfootError("There are no monsters to import.")
    monsters = without_clashes(offered, taken, skip=skip)
    for name, fields in monsters.items():
        state.records.put("monster", key(name), {"name": name, "fields": fields})
    try:
        game = state.rules_changed().game
        for monster in [game.bestiary.find(name) for name in monsters]:
            game.monster_triggers(monster)
    except ValidationError as invalid:
        raise TenfootError(in_plain_words(invalid.errors())) from None
    state.confide(f"Imported {listed(monsters) if len(monsters) <= 10 else counted(len(monsters), 'monster')}.")
    if skipped := [name for name in offered if name not in monsters]:
        state.notices.append(f"Not saved, as the name is taken: {listed(skipped)}.")
    return {"imported": list(monsters), "skipped": skipped}


class ImportMonsters(Command):
    """Adds monsters, each given as the keys of a rulebook's [monster] section."""

    do: Literal["import-monsters"] = "import-monsters"
    monsters: dict[str, dict[str, Any]]
    replace: bool = False
    skip: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        monsters = {tidy_name(name, "A monster's name"): fields for name, fields in self.monsters.items()}
        return _save(state, monsters, [] if self.replace else list(state.game.bestiary.places), skip=self.skip)

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "monsters": list(self.monsters)}


class CorrectedMonster(BaseModel):
    """The keys of a rulebook's [monster] section. They were corrected from `as_read`, of the saved monster `was`."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    name: str
    fields: dict[str, Any]
    as_read: dict[str, Any] | None = None
    was: str | None = None
    replace: bool = False

    def settled(self, notices: list[str]) -> dict[str, Any]:
        """Without the numbers that were left as they were, and would overrule a correction."""
        before = self.fields if self.as_read is None else self.as_read
        changed = [name for name, value in self.fields.items() if str(value) != str(before.get(name))]
        stale = [name for name in outdated_by(changed) if name in self.fields]
        fields = {name: value for name, value in self.fields.items() if name not in stale}
        notices += [f"{self.name}'s {PRINTED_LABELS[name]} now follows from your correction." for name in stale]
        if self.as_read is not None and _is_rows(attacks := fields.get("attacks")):
            outdated = before.get("attacks") if {"attack_bonus", "thac0"} & set(changed) else None
            fields["attacks"] = _attacks_left(attacks, outdated if _is_rows(outdated) else [])
        if "hit_dice" in changed and "hp" in fields and "hp" not in changed:
            notices.append(f"{self.name} still has {fields['hp']} hit points printed. Clear that to have them rolled.")
        return fields


def _is_rows(value: object) -> TypeGuard[list[Fields]]:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _attacks_left(attacks: list[Fields], outdated: list[Fields]) -> list[Fields]:
    """One goes if it is to be removed, or has been emptied. A bonus that is `outdated` gives way to the monster's."""
    left = []
    for attack, before in zip_longest(attacks, outdated[: len(attacks)], fillvalue=Fields()):
        gone = ["remove", *(["bonus"] if str(attack.get("bonus")) == str(before.get("bonus")) else [])]
        if not attack.get("remove") and attack.keys() & {"name", "count", "bonus", "damage"}:
            left.append({part: value for part, value in attack.items() if part not in gone})
    return left


class SaveMonsters(Command):
    """Adds monsters as they were corrected. If a name is `taken`, it is refused unless you say to skip or replace."""

    do: Literal["save-monsters"] = "save-monsters"
    each: list[CorrectedMonster]
    taken: Literal["refuse", "skip", "replace"] = "refuse"

    def apply(self, state: CampaignState) -> dict[str, Any]:
        monsters = {tidy_name(each.name, "A monster's name"): each.settled(state.notices) for each in self.each}
        if len(set(map(key, monsters))) < len(self.each):
            raise TenfootError("Two of these monsters have the same name. Change one.")
        saved = {key(name): fields for name, fields in state.game.imported.items()}
        free = {key(each.name) for each in self.each if each.replace or key(each.was or "") == key(each.name)}
        free |= {key(name) for name, fields in monsters.items() if _as_text(saved.get(key(name))) == _as_text(fields)}
        taken = [name for name in state.game.bestiary.places if key(name) not in free and self.taken != "replace"]
        return _save(state, monsters, taken, skip=self.taken == "skip")

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do, "monsters": [each.name for each in self.each]}


def _as_text(fields: Any) -> Any:
    """A form sends numbers as text."""
    return json.loads(json.dumps(fields), parse_int=str)


class SaveMonster(CorrectedMonster, Command):
    """Adds one monster, given as the keys of a rulebook's [monster] section."""

    do: Literal["save-monster"] = "save-monster"

    def apply(self, state: CampaignState) -> dict[str, Any]:
        return SaveMonsters(each=[self]).apply(state)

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
