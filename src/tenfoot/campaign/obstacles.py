"""What the campaign remembers of obstacles: who tried what, and what was done to them."""

import re
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from tenfoot.campaign.state import CampaignState, Command
from tenfoot.engine.attempts import MadeCheck, bar
from tenfoot.engine.world import Creature
from tenfoot.formula.values import Absent
from tenfoot.frozen import frozen
from tenfoot.rulebook.checks.check import Check, Memory, Situation
from tenfoot.rulebook.profiles import Someone
from tenfoot.text.results import Result
from tenfoot.words import key, listed, match, nearest, tidy_name, unknown

if TYPE_CHECKING:
    from tenfoot.campaign.adventure.sites import Site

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
    obstacle = site.obstacle if (site := site_at(state, on)) else Obstacle.named(state, on)
    return obstacle.memory(state, check, character_behind(who))


def site_at(state: CampaignState, on: str | None) -> "Site | None":
    """The room, door or trap of the adventure that this obstacle is, if it is one."""
    if not on:
        return None
    from tenfoot.campaign.adventure.sites import site_named

    return site_named(state, on)


def _numbered_alike(one: str, other: str) -> bool:
    return re.sub("[0-9]+", "#", one) == re.sub("[0-9]+", "#", other)


@frozen
class Standing:
    """Where one character stands with one check at an obstacle. `barred` says why they may not try."""

    who: str
    check: str
    tried: str | None
    barred: str | None


@frozen
class ObstacleView:
    name: str
    marks: list[str]
    standings: list[Standing]


def obstacle_view(state: CampaignState, obstacle: Obstacle) -> ObstacleView:
    rules, tries = state.rules, list(obstacle.tries(state).values())
    standings = []
    for name in dict.fromkeys(each["check"] for each in tries if match(each["check"], rules.checks)):
        verdicts = {each["who"]: each["verdict"] for each in tries if each["check"] == name}
        for character in state.characters:
            if not character.retired or character.id in verdicts:
                barred = why_barred(state, obstacle, rules.check(name), character)
                standings.append(Standing(character.name, name, verdicts.get(character.id), barred))
    return ObstacleView(obstacle.name, list(obstacle.marks), standings)


def obstacle_views(state: CampaignState) -> list[ObstacleView]:
    return [obstacle_view(state, Obstacle(**record)) for record in state.records.all("obstacle").values()]


def latest_obstacles(state: CampaignState, search: str, count: int) -> tuple[list[ObstacleView], int]:
    """Up to `count` of the latest obstacles to change that match `search`, and how many more match."""
    wanted = key(search)
    keys = [each for each in state.records.newest_keys("obstacle") if wanted in each]
    return [obstacle_view(state, Obstacle.named(state, each)) for each in keys[:count]], len(keys[count:])


def why_barred(state: CampaignState, obstacle: Obstacle, check: Check, character: Creature) -> str | None:
    if not character.standing:
        return "retired" if character.retired else character.out
    situation = Situation(me=character, memory=obstacle.memory(state, check, character), world=state.world)
    try:
        scope = check.scope(situation, complete=False)
        return row.result(scope) if (row := bar(check, scope)) else None
    except Absent:
        return None


class ResetObstacle(Command):
    """Forgets all about an obstacle, or only some characters' tries at it."""

    do: Literal["reset-obstacle"] = "reset-obstacle"
    on: str
    who: list[str] = []

    def apply(self, state: CampaignState) -> None:
        obstacle = Obstacle.known(state, self.on)
        characters = [state.character(name) for name in self.who]
        for where, tried in obstacle.tries(state).items():
            if not characters or any(tried["who"] == each.id for each in characters):
                state.records.put("try", where, None)
        if not characters:
            state.records.put("obstacle", key(obstacle.name), None)
        state.confide(
            f"{obstacle.name} is reset{f' for {listed(each.name for each in characters)}' if characters else ''}."
        )
