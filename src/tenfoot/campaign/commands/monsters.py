"""Commands for the campaign's own monsters."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Literal

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.monster_edits import CorrectedMonster
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.stored_monsters import put_monster, reload_monsters
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.readers.statblocks.importing import without_clashes
from tenfoot.readers.statblocks.traits import Fields, with_traits
from tenfoot.rulebook.monsters.printed import experience
from tenfoot.rulebook.monsters.traits import traits_in
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.text.imports import imported, name_is_taken
from tenfoot.text.monsters import PRINTED_LABELS
from tenfoot.words import briefly, key, tidy_name, unknown


def kinds_in_fight(world: World) -> list[str]:
    """The kinds of monster that are in the fight or about to arrive."""
    fight = world.fight
    return (
        [*(each.kind for each in fight.monsters), *(each.monster.name for each, _ in fight.arriving)] if fight else []
    )


def follow_traits(state: CampaignState, before: Rules, after: Rules) -> None:
    """The campaign's monsters gain the traits that are new to its rules, and lose those that have gone.

    A trait is read afresh from a monster's text if it no longer takes that monster's inputs, or now reads the text
    in another way. In the second case the referee's own corrections stand, and they are told.
    """
    if not state.game.imported:
        return
    old, new = traits_in(before), traits_in(after)
    edited = {name for name in old.keys() & new.keys() if old[name].section != new[name].section}
    changed, left_alone = list[str](), defaultdict[str, list[str]](list)
    for name, fields in state.game.imported.items() if edited or old.keys() != new.keys() else ():
        section = schema.Monster.model_validate(fields)
        kept = [use for use in section.with_ if _trait_of(use) in new and not new[_trait_of(use)].misfit(use)]
        wanted = ((new.keys() - old.keys()) | set(map(_trait_of, section.with_))) - set(map(_trait_of, kept))
        was_read, now_read = (_read_afresh(fields, rules, edited - wanted) for rules in (before, after))
        for trait in dict.fromkeys(map(_trait_of, now_read)):
            own, was, afresh = (_uses_of(trait, uses) for uses in (section.with_, was_read, now_read))
            if afresh in (was, own):
                continue
            if own == was:
                wanted.add(trait)
            else:
                left_alone[new[trait].name].append(name)
        kept = [use for use in kept if _trait_of(use) not in wanted]
        now, found = with_traits({**fields, "with": kept}, after, only=wanted)
        now |= {"xp": xp} if not section.xp and (xp := experience(section.other)) else {}
        put_monster(state, name, now)
        changed += [name] if found or kept != section.with_ else []
    if changed:
        state.confide(f"The traits of {briefly(changed, 'monster')} now follow these rules.")
    for trait, names in left_alone.items():
        state.notices.append(
            f"These rules read {trait} differently in the text of {briefly(names, 'monster')}. It is left as it was, "
            "as you may have corrected it. To have it read afresh, paste the stat block again."
        )


def _read_afresh(fields: Mapping[str, Any], rules: Rules, traits: set[str]) -> list[Fields]:
    """What the monster's text alone would give it under `with`, for these traits."""
    return list(with_traits({**fields, "with": []}, rules, only=traits)[0]["with"]) if traits else []


def _uses_of(trait: str, uses: list[Fields]) -> Any:
    return _as_text([use | {"trait": trait} for use in uses if _trait_of(use) == trait])


def _trait_of(use: Fields) -> str:
    return key(str(use.get("trait")))


def _check_possible(name: str, fields: Fields) -> None:
    """Checked as a monster is saved and not as it is read, so that one which was saved like this still opens."""
    for number, least in (("hp", 1), ("xp", 0), ("morale", 0)):
        typed = re.sub("[–−]", "-", str(fields.get(number, "")).strip())
        if re.fullmatch("-?[0-9]{1,20}", typed) and int(typed) < least:
            raise TenfootError(f"{name}'s {PRINTED_LABELS[number]} must be at least {least}, not {typed}.")


def _save(state: CampaignState, offered: dict[str, Fields], taken: list[str], *, skip: bool) -> dict[str, Any]:
    if not offered:
        raise TenfootError("There are no monsters to import.")
    monsters = without_clashes(offered, taken, skip=skip)
    for name, fields in monsters.items():
        _check_possible(name, fields)
        put_monster(state, name, fields)
    reload_monsters(state, monsters)
    state.confide(imported(monsters, "monster"))
    if skipped := [name for name in offered if name not in monsters]:
        state.notices.append(name_is_taken(skipped))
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
    """The fields with whole numbers as strings, for comparing with a form, which sends numbers as text."""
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
        if name is None or name not in game.imported:
            raise unknown("imported monster", self.name, game.imported)
        if name in kinds_in_fight(state.world):
            raise TenfootError(f"{name} is in the fight. End that first.")
        put_monster(state, name, None)
        state.rules_changed()
        state.confide(f"Removed {name}.")
