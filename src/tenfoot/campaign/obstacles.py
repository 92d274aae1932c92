"""What the campaign remembers of obstacles: who tried what, and what was done to them."""

import re
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from tenfoot.campaign.state import CampaignState
from tenfoot.engine.rolling_checks import MadeCheck
from tenfoot.engine.world import Creature
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Memory
from tenfoot.rulebook.profiles import Someone
from tenfoot.text.check_results import Result
from tenfoot.words import key, nearest, tidy_name, unknown

if TYPE_CHECKING:
    from tenfoot.campaign.adventure.features import Feature

_NAMES_COMPARED = 300


@dataclass
class Obstacle:
    """Something that characters try checks on, such as a door.

    `marks` maps each mark to the journal entry that left it, and `secrets` are the unrevealed entries that might have
    left one.
    """

    name: str
    marks: dict[str, int] = field(default_factory=dict)
    secrets: list[int] = field(default_factory=list)

    @classmethod
    def named(cls, state: CampaignState, name: str) -> "Obstacle":
        """The obstacle of this name, or a new one that is not saved until it is tried."""
        name = tidy_name(name, "An obstacle's name")
        record = state.records.get("obstacle", key(name))
        return cls(**record) if record else cls(name)

    @classmethod
    def known(cls, state: CampaignState, name: str) -> "Obstacle":
        if not state.records.packed("obstacle", key(tidy_name(name))):
            raise unknown("obstacle", name, [each["name"] for each in state.records.all("obstacle").values()])
        return cls.named(state, name)

    def save(self, state: CampaignState) -> None:
        state.records.put("obstacle", key(self.name), asdict(self))

    def tries(self, state: CampaignState) -> dict[str, Any]:
        return state.records.all("try", f"{key(self.name)} ")

    def _try(self, check: Check, character: Creature) -> str:
        return f"{key(self.name)} {key(check.name)} {character.id}"

    def memory(
        self, state: CampaignState, check: Check, character: Creature | None, *, as_players_know: bool = False
    ) -> Memory:
        tried = state.records.get("try", self._try(check, character), {}) if character else {}
        marks = tuple(mark for mark, entry in self.marks.items() if not (as_players_know and entry in self.secrets))
        return Memory(tried.get("tries", 0), tried.get("last"), marks, tried.get("unaided", {}))

    def remember(self, state: CampaignState, made: MadeCheck, result: Result, *, secret: bool) -> None:
        check, character = made.check, character_behind(made.situation.me)
        if result.mark:
            self.marks.setdefault(result.mark, state.entry)
        if secret and any(outcome.mark for outcome in check.outcomes) and state.entry not in self.secrets:
            self.secrets.append(state.entry)
        self.save(state)
        if character:
            tries = self.memory(state, check, character).tries + 1
            record = {"who": character.id, "check": check.name, "verdict": result.verdict, "tries": tries}
            record |= {"last": result.inputs | {"turn": state.world.turn}, "unaided": check.unaided(made.situation)}
            state.records.put("try", self._try(check, character), record)

    def look_alikes(self, state: CampaignState) -> list[str]:
        """Existing obstacles that this new name may be a typo for. Names that differ only in a number do not count."""
        own = key(self.name)
        if state.records.packed("obstacle", own):
            return []
        others = [
            each
            for each in state.records.keys_around("obstacle", own, _NAMES_COMPARED)
            if not _numbered_alike(own, each)
        ]
        within = [each for each in others if f"-{own}-" in f"-{each}-" or f"-{each}-" in f"-{own}-"]
        return [Obstacle.named(state, each).name for each in dict.fromkeys(nearest(own, others, 0.75) + within[:3])]


def character_behind(who: Someone | None) -> Creature | None:
    return who if isinstance(who, Creature) and not who.is_monster else None


def memory_at(state: CampaignState, on: str | None, check: Check, who: Someone | None) -> Memory:
    if not on:
        return Memory()
    obstacle = feature.obstacle if (feature := feature_at(state, on)) else Obstacle.named(state, on)
    return obstacle.memory(state, check, character_behind(who))


def feature_at(state: CampaignState, on: str | None) -> "Feature | None":
    """The room, door or trap of the adventure that this obstacle is, if it is one."""
    if not on:
        return None
    from tenfoot.campaign.adventure.features import feature_named

    return feature_named(state, on)


def _numbered_alike(one: str, other: str) -> bool:
    return re.sub("[0-9]+", "#", one) == re.sub("[0-9]+", "#", other)
