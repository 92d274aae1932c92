"""What a monster has used up in a day, such as its breaths, outlasts a fight that it survives."""

from collections.abc import Iterable
from typing import NamedTuple

from tenfoot.campaign.state import CampaignState
from tenfoot.engine.changes import set_count
from tenfoot.engine.world import DEAD, Creature
from tenfoot.formula.values import Value
from tenfoot.words import listed, spoken


class _Survivor(NamedTuple):
    """A monster that was fought today. Its `home` is the room that it is still in, if any."""

    kind: str
    home: str | None
    counts: dict[str, Value]


def is_gone(monster: Creature) -> bool:
    """Whether it is no longer where it was fought. One that is only asleep or held will get over it."""
    return monster.is_lost or bool(monster.out and monster.out not in monster["conditions"])


def remember_survivors(state: CampaignState, monsters: Iterable[Creature]) -> None:
    new = []
    for monster in monsters:
        counts = {name: monster.counts[name] for name in _daily_names(monster)}
        home = monster.group.home if monster.group and not is_gone(monster) else None
        # A room's monsters are told apart by their order, so even one that has used nothing keeps its place.
        if monster.out != DEAD and counts and (home or any(counts.values())):
            new.append(_Survivor(monster.kind, home, counts))
    if new:
        _keep(state, [*new, *_kept_today(state)])


def recall_survivors(state: CampaignState, arrivals: Iterable[Creature]) -> None:
    """Gives its counts back to each of the `arrivals` that is met again, in its room or by the referee's word."""
    survivors = _kept_today(state)
    for monster in arrivals if survivors else ():
        assert monster.group
        home, again = monster.group.home, monster.group.again
        alike = (each for each in survivors if each.kind == monster.kind and (again or each.home == home))
        if (survivor := next(alike, None)) is None:
            continue
        used = {name: count for name in _daily_names(monster) if (count := survivor.counts.get(name))}
        if home or again:
            survivors.remove(survivor)
            _keep(state, survivors)
            _restore(state, monster, used)
        elif used:
            to_set = listed(f"{spoken(name)} to {count}" for name, count in used.items())
            state.confide(f"{monster.name} is a new one. If it is the one that was fought today, set its {to_set}.")


def _restore(state: CampaignState, monster: Creature, used: dict[str, Value]) -> None:
    for name, count in used.items():
        set_count(monster, name, count)
    if used:
        spent = listed(f"{count} of its {spoken(name)}" for name, count in used.items())
        state.confide(f"{monster.name} has already used {spent} today.")


def _kept_today(state: CampaignState) -> list[_Survivor]:
    """Those of the latest fight come first."""
    record = state.records.get("daily", "survivors", {})
    return [_Survivor(**each) for each in record["each"]] if record.get("day") == state.world.day else []


def _keep(state: CampaignState, survivors: list[_Survivor]) -> None:
    record = {"day": state.world.day, "each": [each._asdict() for each in survivors]}
    state.records.put("daily", "survivors", record if survivors else None)


def _daily_names(monster: Creature) -> list[str]:
    return [name for trait in monster.group.monster.traits for name in trait.daily] if monster.group else []
