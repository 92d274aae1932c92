"""The scope in which a rule is played."""

from collections.abc import Callable, Mapping
from typing import Any

from tenfoot.engine.play import Play
from tenfoot.engine.world import Creature, Held, World
from tenfoot.formula.values import NotGiven
from tenfoot.rulebook.effects import Stage
from tenfoot.rulebook.triggers import Rule


class Party(list[Creature]):
    """To a formula, the party is both those who stand and its counts."""

    world: World

    def __getitem__(self, name: Any) -> Any:
        return self.world[name]


class Moment(Stage):
    """One playing of a `rule`, or with none, of what a check does. It keeps no copy of what can change.

    `others` are who and what the trigger is about; for a check, the inputs that it has changed.
    `me` and `it` are None for nobody, and for a monster from the bestiary, which is not in the world.
    """

    __slots__ = ("held", "it", "me", "others", "owner", "play", "rule")
    play: Play
    owner: str
    rule: Rule | None
    held: Held | None
    me: Creature | None
    it: Creature | None
    others: dict[str, Any]

    @property
    def source(self) -> Creature | None:
        """Who is behind what this does."""
        return self.held.source if self.held else self.me

    @property
    def label(self) -> str:
        return self.rule.key if self.rule else self.owner

    def __missing__(self, name: str) -> Any:
        if self.rule is None:
            return super().__missing__(name)
        if (owner := self.held or self.me) and name in owner.counts:
            return owner.counts[name]
        if name in OF_THE_MOMENT:
            return OF_THE_MOMENT[name](self)
        if (value := self.others.get(name)) is None:
            raise NotGiven(name)
        return value


def _once(moment: Moment) -> bool:
    play = moment.play
    if play.spent is None and not play.world.fight:
        play.spent = set()
    spent = play.fight.spent if play.spent is None else play.spent
    moment["once"] = first = moment.label not in spent
    spent.add(moment.label)
    return first


def _party(moment: Moment) -> Party:
    world, me = moment.play.world, moment.me
    fight = world.fight if me and me.fighting else None
    party = Party(fight.party_standing if fight else (each for each in world.characters if each.standing))
    party.world = world
    return party


def _caught(moment: Moment) -> list[Creature]:
    fight = moment.play.world.fight
    return [each for each in fight.party_standing if fight.caught is None or each in fight.caught] if fight else []


def _source(moment: Moment) -> Creature:
    if moment.held is None or moment.held.source is None:
        raise NotGiven("source")
    return moment.held.source


def _beaten(moment: Moment) -> list[Creature]:
    return fight.beaten if (fight := moment.play.world.fight) else []


def _fallen(moment: Moment) -> list[Creature]:
    return [each for each in _beaten(moment) if each.is_lost or not each.out]


def _first_of_each_kind(creatures: list[Creature]) -> list[Creature]:
    firsts: dict[str, Creature] = {}
    return [each for each in creatures if firsts.setdefault(each.kind, each) is each]


def _encounter(moment: Moment) -> Mapping[str, Any]:
    world = moment.play.world
    if not (met := world.fight.met if world.fight else world.met):
        raise NotGiven("encounter")
    return met


OF_THE_MOMENT: Mapping[str, Callable[[Moment], Any]] = {
    "party": _party,
    "monsters": lambda moment: list(fight.monsters_standing) if (fight := moment.play.world.fight) else [],
    "attackers": lambda moment: list(moment["me"].attackers),
    "caught": _caught,
    "area": lambda moment: moment.others.get("area", []),
    "victims": lambda moment: [held.bearer for held in moment["me"].inflicted],
    "living": lambda moment: [each for each in moment.play.world.party if not each.is_lost],
    "beaten": _beaten,
    "fallen": _fallen,
    "fallen_kinds": lambda moment: _first_of_each_kind(_fallen(moment)),
    "encounter": _encounter,
    "was_hit": lambda moment: moment["me"].was_hit,
    "source": _source,
    "once": _once,
    "round": lambda moment: fight.round if (fight := moment.play.world.fight) else 0,
    "turn": lambda moment: moment.play.world.turn,
    "day": lambda moment: moment.play.world.day,
    "resting": lambda moment: moment.play.resting,
}
