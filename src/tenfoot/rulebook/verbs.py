"""What an ability can ask and do. Each verb acts on `it`: whoever stands under `who`."""

from collections.abc import Callable, Mapping
from typing import Any

from tenfoot.dice.tree import MAX_NUMBER, Text
from tenfoot.engine import wounds as effects
from tenfoot.engine.fights.arrivals import check_room
from tenfoot.engine.fights.attacks import saves
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.formula.formula import DICE, Formula, Function
from tenfoot.formula.values import ACTION, ANYTHING, NUMBER, TEXT, YES_NO, Kind, Run
from tenfoot.rulebook.groups import Group
from tenfoot.rulebook.triggers import Moment
from tenfoot.words import choose


def _verb(act: Callable[..., Any], *takes: Kind, optional: int = 0, gives: Kind = ACTION) -> Function:
    def build(*arguments: Formula) -> Run:
        runs = [argument.run for argument in arguments]
        return lambda moment: act(moment, *[run(moment) for run in runs])

    return Function(takes, gives, build, optional, uses=(DICE,))


def _source(moment: Moment) -> Creature | None:
    source: Creature | None = moment.affliction.source if moment.affliction else moment["me"]
    return source


def _saves(moment: Moment, against: str, dc: int | None = None, bonus: int = 0) -> bool:
    known = not moment["me"].hidden and (moment.affliction is None or moment.affliction.known)
    cause = moment.ability.owner if known else ""
    return saves(moment.fight, moment["it"], against, dc, bonus, cause=cause)


def _gain(moment: Moment, name: str) -> None:
    effects.gain(moment.fight, moment["it"], moment.fight.combat.condition(name), _source(moment))


def _lose(moment: Moment, name: str) -> None:
    condition = moment.fight.combat.condition(name)
    for affliction in tuple(moment["it"].conditions):
        if affliction.condition is condition and affliction.source in (None, _source(moment)):
            effects.end(moment.fight, affliction)


def _summon(moment: Moment, count: int, name: str | None = None) -> None:
    fight, caller = moment.fight, _source(moment)
    if name is None and not (caller and caller.group):
        raise TenfootError(f"{moment.ability.key}: Say which monster to summon.")
    group = fight.combat.plain_group(name) if name else _kin(moment, caller)
    if count > 0:
        check_room(fight, group, count)
        fight.arriving.append((group, count))
        if fight.narrator:
            fight.narrator.summoned(moment["me"], group, count)


def _kin(moment: Moment, caller: Creature | None) -> Group:
    """More of the caller's kind, with any numbers that the referee supplied for it."""
    assert caller and caller.group
    group = caller.group
    return moment.fight.combat.plain_group(group.monster.name, group.supplied)


def _counter(kept: Mapping[str, Kind], *, adds: bool) -> Function:
    def build(which: Formula, value: Formula) -> Run:
        if not isinstance(which.tree, Text):
            raise TenfootError('Name the count in quotes, as in add("failures", 1).')
        name = choose("count under keeps", which.tree.value, kept)
        value.must_be(kept[name], f"The new value of {name}")

        def change(moment: Any) -> None:
            new = value.run(moment) + moment.kept[name] if adds else value.run(moment)
            if isinstance(new, int) and abs(new) > MAX_NUMBER:
                raise TenfootError(f"{moment.ability.key}: {name} has grown past {MAX_NUMBER:,}.")
            moment[name] = moment.kept[name] = new

        return change

    return Function((TEXT, NUMBER if adds else ANYTHING), ACTION, build)


def verbs(condition: Kind, against: Kind, monster: Kind, kept: Mapping[str, Kind]) -> dict[str, Function]:
    """The kinds hold the names that this rulebook knows, so that a misspelling is found at load."""
    return {
        "saves": _verb(_saves, against, NUMBER, NUMBER, optional=2, gives=YES_NO),
        "fails": _verb(lambda *given: not _saves(*given), against, NUMBER, NUMBER, optional=2, gives=YES_NO),
        "gain": _verb(_gain, condition),
        "lose": _verb(_lose, condition),
        "hurt": _verb(
            lambda moment, *damage: effects.hurt(moment.fight, moment["it"], *damage), NUMBER, TEXT, optional=1
        ),
        "heal": _verb(lambda moment, amount: effects.heal(moment.fight, moment["it"], amount), NUMBER),
        "out": _verb(lambda moment, how: effects.put_out(moment.fight, moment["it"], how), TEXT),
        "summon": _verb(_summon, NUMBER, monster, optional=1),
        "add": _counter(kept, adds=True),
        "set": _counter(kept, adds=False),
    }
