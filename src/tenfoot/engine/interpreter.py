"""Plays rules: finds those that a trigger sets off, and carries out the effects that they ask for."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from tenfoot.engine import changes, checks, conditions, events, wounds
from tenfoot.engine.fights.arrivals import summon
from tenfoot.engine.play import Play, Sequel
from tenfoot.engine.world import DEAD, Creature, Held, World
from tenfoot.errors import TenfootError
from tenfoot.formula.values import NotGiven
from tenfoot.rulebook import effects
from tenfoot.rulebook.checks import WORLD, Check
from tenfoot.rulebook.effects import Effect, Stage
from tenfoot.rulebook.profiles import Someone
from tenfoot.rulebook.steps import Step, Tweaks
from tenfoot.rulebook.triggers import GROUPS, Rule
from tenfoot.words import key, listed

MAX_CHAIN = 25
MAX_CHAINED = 20_000


class Party(list[Creature]):
    """To a formula, the party is both those who stand and its counts."""

    world: World

    def __getitem__(self, name: Any) -> Any:
        return self.world[name]


class Moment(Stage):
    """One playing of a rule, or of what a check does. It keeps no copy of what can change, so it is never stale."""

    __slots__ = ("held", "others", "owner", "play", "rule")
    play: "Interpreter"
    owner: str
    rule: Rule | None
    held: Held | None
    # Who and what the trigger is about; for a check, the inputs that it has changed.
    others: dict[str, Any]

    @property
    def me(self) -> Creature | None:
        return _creature(self.get("me"))

    @property
    def source(self) -> Creature | None:
        """Who is behind what this does."""
        return self.held.source if self.held else self.me

    def __missing__(self, name: str) -> Any:
        me = self.get("me") if self.rule else None
        counts = self.held.counts if self.held else me.counts if me else {}
        if name in counts:
            return counts[name]
        if (value := self.others.get(name)) is not None:
            return value
        if self.rule and name in _OF_THE_MOMENT:
            return _OF_THE_MOMENT[name](self)
        return super().__missing__(name)

    def perform(self, effect: Effect) -> bool | None:
        return self.play.perform(effect, self)


def _creature(someone: object) -> Creature | None:
    """A monster from the bestiary, or nobody, is not in the world for anything to happen to."""
    return someone if isinstance(someone, Creature) else None


def _once(moment: Moment) -> bool:
    play, rule = moment.play, moment.rule
    assert rule
    if play.spent is None and not play.world.fight:
        play.spent = set()
    spent = play.fight.spent if play.spent is None else play.spent
    moment["once"] = first = rule.key not in spent
    spent.add(rule.key)
    return first


def _party(moment: Moment) -> Party:
    world, me = moment.play.world, moment.me
    in_fight = world.fight if me and me.fighting else None
    party = Party(in_fight.party_standing if in_fight else (each for each in world.characters if each.standing))
    party.world = world
    return party


def _caught(moment: Moment) -> list[Creature]:
    fight = moment.play.world.fight
    return [each for each in fight.party_standing if fight.caught is None or each in fight.caught] if fight else []


def _source(moment: Moment) -> Creature:
    if moment.held is None or moment.held.source is None:
        raise NotGiven("source")
    return moment.held.source


_OF_THE_MOMENT: Mapping[str, Callable[[Moment], Any]] = {
    "party": _party,
    "monsters": lambda moment: list(fight.monsters_standing) if (fight := moment.play.world.fight) else [],
    "attackers": lambda moment: list(moment["me"].attackers),
    "caught": _caught,
    "source": _source,
    "once": _once,
    "round": lambda moment: fight.round if (fight := moment.play.world.fight) else 0,
    "turn": lambda moment: moment.play.world.turn,
    "day": lambda moment: moment.play.world.day,
    "resting": lambda moment: moment.play.resting,
}
_COUNTED_BY = {"round ends": "round", "turn ends": "turn", "day ends": "day"}


class Interpreter(Play):
    # The rules that are being played, each set off by the one before, and how many the first has set off in all.
    _chain: tuple[str, ...] = ()
    _chained = 0

    def fire(self, trigger: str, creature: Creature | None, others: dict[str, Any] | None = None) -> None:
        others = {} if others is None else others
        for rule in (creature.triggers if creature else self.game.clock_triggers).get(trigger, ()):
            if rule.every == 1 or self._is_due(rule, trigger):
                self.run(rule, creature, others)
        for held in creature.conditions if creature else ():
            for rule in held.condition.triggers.get(trigger, ()):
                if held in held.bearer.conditions and (rule.every == 1 or self._is_due(rule, trigger)):
                    self.run(rule, creature, others, held)

    def _is_due(self, rule: Rule, trigger: str) -> bool:
        unit = _COUNTED_BY[trigger]
        count: int = self.fight.round if unit == "round" else getattr(self.world, unit)
        return count % rule.every == 0

    def run(self, rule: Rule, me: Creature | None, others: dict[str, Any], held: Held | None = None) -> None:
        moment = self._moment({"me": me} if me else {}, {}, rule.owner, others, rule, held)
        chain = self._link(rule.key)
        if rule.secret:
            with self.witness.secretly():
                self._play_row(rule, moment)
        else:
            self._play_row(rule, moment)
        self._chain = chain

    def _play_row(self, rule: Rule, moment: Moment) -> None:
        me = moment.get("me")
        for subject in self._subjects(moment, rule.who):
            if subject is me or not subject.out or (rule.is_a_use and subject.out != DEAD):
                self._turn_to(moment, subject)
                if rule.test is None or rule.test.run(moment):
                    for deed in rule.deeds:
                        self._turn_to(moment, subject)
                        deed.run(moment)
                    if rule.say.text:
                        self.tell(events.Said, rule.say(moment), [each for each in (me, subject) if each])

    def follow(self, sequel: Sequel, me: Someone | None, foe: Someone | None) -> dict[str, Any]:
        check, outcome, values, formulas = sequel
        present = {name: each for name, each in [("me", me), ("foe", foe)] if each}
        moment = self._moment({**values, **present, WORLD: self.world}, formulas, check.title, {}, None, None)
        chain = self._link(check.name)
        for subject in self._subjects(moment, outcome.who) or [None]:
            for deed in outcome.deeds:
                self._turn_to(moment, subject)
                deed.run(moment)
        if outcome.say.text:
            self.tell(events.Said, outcome.say(moment), [each for each in map(_creature, (me, foe)) if each])
        self._chain = chain
        return moment.others

    def _moment(
        self,
        values: Mapping[str, Any],
        formulas: Mapping[str, Any],
        owner: str,
        others: dict[str, Any],
        rule: Rule | None,
        held: Held | None,
    ) -> Moment:
        moment = Moment(values)
        moment.dice, moment.formulas, moment.play = self.dice, formulas, self
        moment.owner, moment.others, moment.rule, moment.held = owner, others, rule, held
        return moment

    def _link(self, name: str) -> tuple[str, ...]:
        """Adds to the chain, and gives it as it was."""
        chain = self._chain
        self._chained = self._chained + 1 if chain else 0
        if len(chain) >= MAX_CHAIN or self._chained > MAX_CHAINED:
            names = listed(dict.fromkeys(chain[len(chain) // 2 :]))
            raise TenfootError(f"These rules set each other off without end: {names}. Nothing has changed.")
        self._chain = (*chain, name)
        return chain

    def _subjects(self, moment: Moment, who: str | None) -> list[Any]:
        if who in GROUPS:
            return list(_OF_THE_MOMENT[who](moment))
        try:
            return [moment[who] if who else None]
        except NotGiven:
            return []

    def _turn_to(self, moment: Moment, subject: Any) -> None:
        if subject is None:
            moment.pop("it", None)
            self.rolling("{}", moment.owner)
        else:
            moment["it"] = subject
            self.rolling(
                "{1}" if subject["name"].startswith(moment.owner) else "{}, on {}", moment.owner, subject["name"]
            )

    def perform(self, effect: Effect, moment: Moment) -> bool | None:
        it = _creature(moment.get("it"))
        match effect:
            case effects.Save(against, dc, bonus):
                known = not (moment.me and moment.me.hidden) and (moment.held is None or moment.held.known)
                return bool(it and checks.saves(self, it, against, dc, bonus, cause=moment.owner if known else ""))
            case effects.MakeCheck(name, inputs):
                other = next((each for each in (moment.get("foe"), moment.source) if each and each is not it), None)
                step = _step(self.game.rules.checks[name])
                return checks.passes(self, step, it, _creature(other), tweaks=Tweaks(inputs))
            case effects.ChangeCount():
                self._change_count(effect, moment)
            case effects.ChangeParty(name, value, adds):
                changes.change_party(self, name, value, adds=adds)
            case effects.ChangeField(name, value, adds, whose):
                if isinstance(whose, Creature):
                    changes.change_field(self, whose, name, value, adds=adds)
            case effects.Lessen(amount):
                moment.others["blow"] = wounds.lessened(moment.others["blow"], amount, moment["me"])
            case effects.Summon(count, monster):
                summon(self, moment.source, count, monster, self._chain[-1])
            case _:
                return self._perform_on(it, effect, moment) if it else False
        return None

    def _perform_on(self, it: Creature, effect: Effect, moment: Moment) -> bool | None:
        match effect:
            case effects.Gain(name, rounds):
                conditions.gain(self, it, self.game.condition(name), moment.source, rounds)
            case effects.Lose(name):
                condition = self.game.condition(name)
                for held in it.conditions:
                    # A monster lets go of its own victims only.
                    if held.condition is condition and (held.source in (None, moment.source) or not _can_hold(moment)):
                        conditions.end(self, held)
            case effects.Hurt(amount, kind):
                wounds.hurt(self, it, amount, kind)
            case effects.Heal(amount):
                wounds.heal(self, it, amount)
            case effects.PutOut(how):
                conditions.put_out(self, it, how)
            case effects.Carry(field, thing, count):
                changes.carry(self, it, field, thing, count)
            case effects.Offer():
                return self._offer(it, effect, moment)
        return None

    def _change_count(self, change: effects.ChangeCount, moment: Moment) -> None:
        name = change.name
        now = changes.new_count(
            f"{self._chain[-1]}: {name}", change.adds and moment[name], change.value, adds=change.adds
        )
        if moment.held:
            moment.held.counts[name] = now
            if moment.held.condition.numbers or moment.held.condition.sways:
                conditions.recount(moment.held.bearer)
        elif moment.rule:
            changes.set_count(moment["me"], name, now)
        else:
            moment[name] = moment.others[name] = now

    def _offer(self, it: Creature, offer: effects.Offer, moment: Moment) -> bool:
        """A monster takes a choice when it matters. A character is asked then, unless they have said otherwise."""
        order, blow = it.standing_orders.get(key(offer.choice)), moment.others.get("blow")
        if it.is_monster or not (order or offer.matters):
            taken = offer.matters
        elif order in ("always", "never"):
            taken = order == "always"
        else:
            stakes = ", against a blow of {2} with {3} hp left" if blow else ""
            purpose = f"Will {{0}} {{1}}{stakes}?"
            self.rolling(purpose, it, offer.choice, blow and blow.amount, it.hp, *_creatures(moment), by=it)
            taken = self.dice.choose(offer.matters)
        if taken:
            self.tell(events.Chose, it, offer.choice)
        return taken


def _creatures(moment: Moment) -> list[Creature]:
    return [each for each in (moment.me, *moment.others.values()) if isinstance(each, Creature)]


def _can_hold(moment: Moment) -> bool:
    """Whether the rule is one that ties conditions to a source. An item or a check ends one whoever caused it."""
    return bool(moment.rule and not moment.rule.is_a_use and moment.me)


@lru_cache(maxsize=1024)
def _step(check: Check) -> Step:
    return Step(check)
