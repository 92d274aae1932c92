"""The hoards that a fight's monsters name. Each can be rolled once, in the fight or until time moves on after it."""

import re
from dataclasses import asdict

from tenfoot.campaign.state import CampaignState
from tenfoot.engine.world import Fight
from tenfoot.frozen import frozen
from tenfoot.rulebook.fields import Field
from tenfoot.rulebook.monsters.monster import Monster
from tenfoot.rulebook.monsters.printed import treasure_type
from tenfoot.words import match

_KIND, _ROLLED, _LEFT = "hoards", "rolled in this fight", "left by the last fight"


@frozen
class HoardOffer:
    monster: str
    type: str


def hoard_roll(state: CampaignState) -> tuple[str, Field] | None:
    """The check that rolls a hoard, with its input for the type: the first that has choices."""
    name = match(state.rules.party.hoard_check or "", state.rules.checks)
    inputs = state.rules.checks[name].inputs.values() if name else ()
    return next(((str(name), each) for each in inputs if each.choices), None)


def hoard_types(state: CampaignState) -> list[str]:
    roll = hoard_roll(state)
    return list(map(str, roll[1].choices)) if roll else []


def hoards_on_offer(state: CampaignState) -> list[HoardOffer]:
    if fight := state.world.fight:
        rolled = state.records.get(_KIND, _ROLLED, [])
        return [each for each in _named_in(state, fight) if asdict(each) not in rolled]
    left = state.records.get(_KIND, _LEFT)
    return [HoardOffer(**each) for each in left["offers"]] if left and left["at"] == _now(state) else []


def mark_rolled(state: CampaignState, offer: HoardOffer) -> None:
    if state.world.fight:
        state.records.put(_KIND, _ROLLED, [*state.records.get(_KIND, _ROLLED, []), asdict(offer)])
    else:
        keep_on_offer(state, [each for each in hoards_on_offer(state) if each != offer])


def keep_on_offer(state: CampaignState, offers: list[HoardOffer]) -> None:
    """For when a fight is over, and any time that it took has passed."""
    state.records.put(_KIND, _ROLLED, None)
    state.records.put(_KIND, _LEFT, {"at": _now(state), "offers": list(map(asdict, offers))} if offers else None)


def _now(state: CampaignState) -> str:
    return f"day {state.world.day}, turn {state.world.turn}"


def _letters(monster: Monster) -> list[str]:
    """The types that it carries, and any others that are named, as C is in "R (C in its lair)"."""
    written = monster.section.treasure
    others = re.findall(r"\b[A-Z]\b(?! (?!(?:and|or|in)\b)[a-z]{2})", written or "")
    return list(dict.fromkeys([*treasure_type(written, monster.section.other)["treasure"], *others]))


def _named_in(state: CampaignState, fight: Fight) -> list[HoardOffer]:
    """Without those of monsters from an adventure's room, which has treasure of its own."""
    types = hoard_types(state)
    kinds = dict.fromkeys(each.group.monster for each in fight.monsters if each.group and not each.group.home)
    return [
        HoardOffer(kind.name, letter)
        for kind in kinds
        for letter in _letters(kind)
        if letter in state.rules.party.lair_types and letter in types
    ]
