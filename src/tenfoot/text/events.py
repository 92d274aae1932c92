"""Tells a live fight twice over: in full for the referee, and as the players may hear it."""

from collections import Counter
from collections.abc import Mapping

from tenfoot.dice.sources import Dice
from tenfoot.engine.events import Event, check_event
from tenfoot.engine.world import Affliction, Creature
from tenfoot.formula.values import shown
from tenfoot.rulebook.checks import Check, Situation
from tenfoot.rulebook.groups import Group
from tenfoot.rulebook.steps import Facts
from tenfoot.text.results import Result, resolve
from tenfoot.words import capital, listed


class Narrator:
    """Players hear nothing of a hidden monster, and none of any monster's numbers."""

    def __init__(self, dice: Dice, events: list[Event], withheld: list[Event]) -> None:
        self.events, self._withheld = events, withheld
        self._dice = dice
        self._told = 0

    def tell(self, text: str, *about: Creature | None, public: str | None = None) -> None:
        """`public` is what the players hear, if that differs; empty for nothing."""
        unseen = any(each and each.hidden for each in about)
        self.events.append(Event(text, "" if unseen else text if public is None else public))

    def rolling(self, purpose: str, roller: Creature | None = None) -> None:
        self._dice.purpose = purpose
        self._dice.roller = roller.name if roller and not roller.group else None
        self._told = len(self._dice.throws or ())

    def rolling_for(self, ability: str, subject: Creature) -> None:
        self.rolling(subject.name if subject.name.startswith(ability) else f"{ability}, on {subject.name}")

    def _thrown(self) -> str:
        """The dice thrown since the last `rolling`, if they have not been told yet."""
        throws = (self._dice.throws or [])[self._told :]
        self._told += len(throws)
        return f" ({', '.join(f'{each.notation}: {each}' for each in throws)})" if throws else ""

    def says(self, text: str, *about: Creature) -> None:
        self.tell(capital(text), *about)

    def arrived(self, monsters: list[Creature]) -> None:
        def described(monster: Creature) -> str:
            rolled = "".join(f", {name}={shown(value)}" for name, value in (monster.rolled or {}).items())
            return f"{monster.name} ({monster.hp} hp{rolled}{', hidden' if monster.lurking else ''})"

        self._thrown()
        self.tell(f"{listed(map(described, monsters))}.", public="")

    def sighted(self, monsters: list[Creature], *, opens: bool) -> None:
        kinds = Counter(each.profile["name"] for each in monsters)
        seen = listed(name if count == 1 else f"{count} × {name}" for name, count in kinds.items())
        self.tell(f"A fight begins, against {seen}." if opens else f"Joining the fight: {seen}.")

    def round_begins(self, number: int) -> None:
        self.tell(f"Round {number}.")

    def check(self, check: Check, situation: Situation, facts: Facts) -> Result:
        """Makes a check and tells of it. What follows from it is the fight's to tell."""
        reasons = [str(value) for name, value in facts if name in ("against", "cause") and value]
        what = check.title.lower() + (f" ({', '.join(reasons)})" if reasons else "")
        result = resolve(check, situation, self._dice, called=what, in_fight=True)
        self._told = len(self._dice.throws or ())
        event = check_event(f"{shown(situation.me)}, {what}", result, veiled=True)
        unseen = any(isinstance(each, Creature) and each.hidden for each in (situation.me, situation.foe))
        if check.secret and not unseen:
            self._withheld.append(event)
        self.events.append(event.unheard() if unseen or check.secret else event)
        return result

    def scored(self, creature: Creature, side: str, score: int) -> None:
        if thrown := self._thrown():
            text = f"Initiative for {side or creature.name}: {score}{thrown}."
            self.tell(text, None if side else creature, public="" if creature.group else None)

    def monster_acts(self, monster: Creature) -> None:
        assert monster.group
        if "attack" in monster.cannot:
            self.tell(f"{monster.name} does not attack.", monster)
        if special := monster.group.monster.section.special:
            self.tell(f"For you to play, for {monster.name}: {special}", public="")

    def attacks(self, attacker: Creature, target: Creature, weapon: str) -> None:
        self.tell(f"{attacker.name} attacks {target.name}{f' with its {weapon}' if weapon else ''}.", attacker, target)

    def wounded(self, target: Creature, amount: int, taken: int, kind: str) -> None:
        dealt, thrown = f"{amount} {kind}".strip(), self._thrown()
        change = f"{'cut' if taken < amount else 'raised'} to {taken}"
        blow = f"{dealt} damage{thrown}" + (f", {change}" if taken != amount else "")
        left = f"{target.hp} of {target.max_hp} hp left"
        public = (
            f"{target.name} is hit for {dealt} damage."
            if target.group
            else f"{target.name} takes {taken} damage: {left}."
        )
        self.tell(f"{target.name} takes {blow}: {left}.", target, public=public)

    def healed(self, target: Creature, gained: int) -> None:
        text = f"{target.name} regains {gained} hp{self._thrown()}: {target.hp} of {target.max_hp}."
        self.tell(text, target, public="" if target.group else None)

    def went_out(self, creature: Creature) -> None:
        verb = "has" if creature.out in ("fled", "retreated", "surrendered") else "is"
        self.tell(f"{creature.name} {verb} {creature.out}.", creature)

    def gains(self, affliction: Affliction) -> None:
        bearer, source, condition = affliction.bearer, affliction.source, affliction.condition
        plain = f"{bearer.name} is {condition.name}"
        by = f" by {source.name}" if source and source is not bearer else ""
        text = f"{plain}{by}. {condition.section.about}".strip()
        self.tell(text, bearer, public=f"{plain}." if affliction.known else "")

    def loses(self, affliction: Affliction) -> None:
        text = f"{affliction.bearer.name} is no longer {affliction.condition.name}."
        self.tell(text, affliction.bearer, public=text if affliction.known else "")

    def loses_turn(self, creature: Creature) -> None:
        because = [each for each in creature.conditions if "act" in each.condition.section.cannot]
        text = f"{creature.name} is {listed(each.condition.name for each in because)}, and loses the turn."
        if not creature.hidden:
            self.tell(text, public=text if all(each.known for each in because) else f"{creature.name} does nothing.")

    def renamed(self, names: Mapping[str, str]) -> None:
        changes = listed(f"{old} is now {new}" for old, new in names.items())
        self.tell(f"So that no gap in the numbers gives away one still hidden, {changes}.", public="")

    def summoned(self, caller: Creature, group: Group, count: int) -> None:
        more = f"{count} more {group.monster.name}{self._thrown()}"
        self.tell(f"{caller.name} calls for {more}, who arrive at the end of the round.", public="")
