"""Every shortcut that a forecast takes. Each can be switched off, and none may change what happens.

tests/engine/test_agreement.py plays the same dice with and without each, and shows that it would notice a wrong one.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Flag, auto
from operator import attrgetter
from typing import Any, Literal, TypeVar

from tenfoot.caching import cached_on_first_argument
from tenfoot.dice.sources import Dice
from tenfoot.dice.tree import Logic, Node, Pool
from tenfoot.engine.fights.actions.using import Cast
from tenfoot.engine.interpreter import Interpreter
from tenfoot.engine.pure_calls import Context, PureCall
from tenfoot.engine.witness import Witness
from tenfoot.engine.world import ActiveCondition, Creature, World
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import NO_DICE, Absent, scope_of
from tenfoot.rulebook.effects.rule_rows import Rule, Triggers
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.profiles import LIVE_MEMBERS, Profile, is_settled_by_profiles
from tenfoot.rulebook.things.items_and_spells import Use

T = TypeVar("T")

_ROOM = 60_000
_ROOM_FOR_A_KEY = 10
_LONGEST_PATH = 60
_MOST_KEPT = 1000
_ABSENT = object()
_PROFILE = attrgetter("profile")
# Takes any arguments and does nothing, in a third of the time that a Python function needs for that.
_IGNORE: Any = "".format


class Shortcut(Flag):
    NONE = 0
    # Use again what a check or a roll came to, where the dice and all that it read are the same.
    REMEMBER_RESULTS = auto()
    # Work out only once what reads nothing but profiles: the start of a test, a bar to casting, a choice of targets or
    # a precedence. Pass over a rule of which no more is then left than a sentence.
    SETTLE_BY_PROFILE = auto()
    # Use again the sheet that a change came to, as when the same spell is spent in every fight.
    REMEMBER_SHEETS = auto()
    ALL = REMEMBER_RESULTS | REMEMBER_SHEETS | SETTLE_BY_PROFILE


class Shortcuts:
    """The shortcuts that are switched on for one simulation, and what they have remembered."""

    def __init__(self, switched_on: Shortcut = Shortcut.ALL) -> None:
        self.results = _Results() if Shortcut.REMEMBER_RESULTS in switched_on else None
        self.sheets = _Kept() if Shortcut.REMEMBER_SHEETS in switched_on else None
        self.values = _Kept() if Shortcut.SETTLE_BY_PROFILE in switched_on else None

    def interpreter(self, world: World, dice: Dice, witness: Witness | None) -> Interpreter:
        """A remembered result tells nothing of its dice, so a run that has a witness works everything out."""
        return Interpreter(world, dice, witness) if witness else _Remembering(world, dice, self)

    def rest_of(self, test: Formula, me: Profile) -> Formula | bool:
        """What is left of a test for as long as `me` has this profile: the part to make each time, or its answer."""
        return test if self.values is None else _rest_of(test, {"me": me})

    def triggers_heard(self, character: Creature) -> Triggers:
        """A character's triggers, less those whose rules can do nothing with this sheet.

        Any change to the sheet brings them all back.
        """

        if self.values is None:
            return character.triggers
        me = {"me": character.usual}
        return {when: rules for when, rules in character.triggers.items() if any(_rest_of_rule(r, me) for r in rules)}

    def is_barred(self, cast: Cast) -> bool:
        """Whether a character is kept from casting a spell, with its usual inputs."""
        if self.values is None:
            return bool(cast.why_barred())
        me = cast.actor
        key = cast.used, me.profile, me.was_hit, me.cannot, me.out
        if (is_barred := self.values.get(key)) is None:
            is_barred = bool(cast.why_barred())
            if _bars_are_settled(cast.play.game, cast.used):
                self.values.keep(key, is_barred)
        return is_barred


@cached_on_first_argument
def _bars_are_settled(game: Game, spell: Use) -> bool:
    """Whether the rows that bar a spell read only the spell, its caster's profile and whether they were hit."""
    read = game.casting.barred.footprint.plus(spell.barred.footprint)
    # A character's name is in their profile too, unlike a monster's.
    return is_settled_by_profiles(read._replace(members=read.members - {"name"}), "me", "spell", "was_hit")


def _rest_of(test: Formula, profiles: Mapping[str, Profile]) -> Formula | bool:
    """The answer to a test, if these profiles settle it. Of `A and B`, where they settle A, at most B is left."""
    if is_settled_by_profiles(test.footprint, *profiles):
        with suppress(Absent):
            return bool(test.run(scope_of(profiles, NO_DICE)))
    elif isinstance(test.tree, Logic) and test.tree.operator == "and":
        first, second = test.parts
        if isinstance(answer := _rest_of(first, profiles), bool):
            return answer and _rest_of(second, profiles)
    return test


def _rest_of_rule(rule: Rule, profiles: Mapping[str, Profile]) -> Rule | Literal[False]:
    """The rule with only what is left of its test. False if it cannot pass, or would do nothing but speak."""
    rest = _rest_of(rule.test, profiles) if rule.test else True
    if rest is True:
        return replace(rule, test=None) if rule.deeds or rule.say.footprint.throws_dice else False
    return False if rest is False else replace(rule, test=rest)


class _Kept(dict[Hashable, Any]):
    def keep(self, key: Hashable, value: T) -> T:
        if len(self) >= _MOST_KEPT:
            self.clear()
        self[key] = value
        return value


class _Remembering(Interpreter):
    """Looks in what earlier runs have left, where that shortcut is switched on."""

    def __init__(self, world: World, dice: Dice, shortcuts: Shortcuts) -> None:
        super().__init__(world, dice)
        self.tell = self.rolling = _IGNORE
        self._results, self._sheets, self._values = shortcuts.results, shortcuts.sheets, shortcuts.values
        self._trees = self._results.trees if self._results else {}

    def select(
        self, me: Creature, among: Sequence[Creature], call: PureCall[list[Creature]], by: Iterable[Formula | None]
    ) -> list[Creature]:
        if self._values is None:
            return super().select(me, among, call, by)
        key = call, me.profile, tuple(map(_PROFILE, among))
        if (places := self._values.get(key)) is not None:
            return [among[place] for place in places]
        selected = super().select(me, among, call, by)
        if all(is_settled_by_profiles(each.footprint, "me", "it", "foe") for each in by if each):
            place_of = {each: place for place, each in enumerate(among)}
            self._values.keep(key, [place_of[each] for each in selected])
        return selected

    def highest_first(self, formula: Formula, creatures: list[Creature]) -> list[Creature]:
        if self._values is None:
            return super().highest_first(formula, creatures)
        known = self._values.get(formula, {})
        try:
            values = {each: known[each.profile] for each in creatures}
        except KeyError:
            if is_settled_by_profiles(formula.footprint, "me"):
                found = {each.profile: formula.given(me=each) for each in creatures}
                self._values.keep(formula, known | found if len(known) < _MOST_KEPT else found)
            return super().highest_first(formula, creatures)
        return sorted(creatures, key=values.__getitem__, reverse=True)

    def run(self, rule: Rule, me: Creature | None, others: dict[str, Any], held: ActiveCondition | None = None) -> None:
        # Only a rule for one creature is settled. The whole of it is then about these two profiles.
        it = rule.test and (me if rule.who == "me" else others.get(rule.who or ""))
        if type(it) is Creature and me and self._values is not None:
            key = rule, me.profile, it.profile
            if (rest := self._values.get(key)) is None:
                rest = self._values.keep(key, _rest_of_rule(rule, {"me": me.profile, "it": it.profile}))
            if not rest:
                return
            rule = rest
        Interpreter.run(self, rule, me, others, held)

    def from_sheet(self, character: Creature, call: PureCall[T]) -> T:
        if self._sheets is None:
            return super().from_sheet(character, call)
        # A profile has all of a sheet but its hit points.
        key = call, character.usual, character.hp
        return self._sheets.get(key) or self._sheets.keep(key, super().from_sheet(character, call))

    def evaluate(self, me: Creature | None, foe: Creature | None, call: PureCall[T]) -> T:
        place: Any = None
        try:
            place = self._trees[call, me and me.profile, foe and foe.profile]
            while type(place) is _Fork:
                sides = place.sides
                place = place.leads[self.dice.face(sides) if sides else place.probe(self.dice, (me, foe, self.world))]
            return place  # type: ignore[no-any-return]
        except KeyError as untrodden:
            # No earlier call came this way. The key is the answer for which the last fork has no lead.
            drawn = place.after(untrodden.args[0]) if place else ()
        if self._results is None:
            return super().evaluate(me, foe, call)
        result, path = self._watch(me, foe, call, drawn)
        self._results.remember(call, me and me.profile, foe and foe.profile, path, result)
        return result

    def _watch(self, me: Creature | None, foe: Creature | None, call: PureCall[T], drawn: "Drawn") -> tuple[T, "Path"]:
        """Makes the call on stand-ins, with the dice that were `drawn` on the way down the tree."""
        path: Path = []
        watched = [each and _Watched(each, place, path) for place, each in enumerate((me, foe, self.world))]
        dice = _WatchedDice(drawn, self.dice, path)
        result = call[0](Context(dice, watched[0], watched[1], watched[2], self.game, self.witness), *call[1:])
        self.dice.thrown = max(self.dice.thrown, dice.thrown)
        return result, path


# Remembering results. A call is first run on stand-ins, which note each die that it throws and each value that it
# reads. Those make a path through a tree, with the result at its end. A later call throws the same dice and reads the
# same values on its way down the tree, and uses the result only if it arrives there.

# Finds the next step of a path, from the dice and the subjects: me, foe and the world.
Probe = Callable[[Dice, tuple[Any, ...]], Hashable]
# What the dice have given.
Drawn = tuple[Any, ...]


class _Fork:
    """A die of so many `sides` is thrown here, or else the `probe` is asked. Each answer `leads` on, or to a result.

    `drawn` is what the dice gave on the way here.
    """

    __slots__ = ("drawn", "leads", "probe", "rolls", "sides")
    drawn: Drawn

    def __init__(self, sides: int = 0, probe: Probe | None = None, *, rolls: bool = False) -> None:
        self.sides, self.rolls = sides, rolls or sides > 0
        self.probe: Any = probe
        self.leads: dict[Hashable, Any] = {}

    def after(self, answer: Hashable) -> Drawn:
        return (*self.drawn, answer) if self.rolls else self.drawn


Path = list[tuple[_Fork, Hashable]]


class _WatchedDice(Dice):
    """Gives what was drawn on the way here, then draws more."""

    def __init__(self, drawn: Drawn, dice: Dice, path: Path) -> None:
        super().__init__()
        self.throws, self.thrown = None, dice.thrown
        self._drawn, self._dice, self._path = list(reversed(drawn)), dice, path

    def face(self, sides: int) -> int:
        face: int = self._drawn.pop() if self._drawn else self._dice.face(sides)
        self._path.append((_Fork(sides), face))
        return face

    def total(self, notation: Node) -> int:
        if not isinstance(notation, Pool) or (notation.is_plain and notation.count <= 2):
            return super().total(notation)
        # More dice than that have far fewer totals than ways to fall.
        return self._draw(lambda dice, subjects: dice.total(notation))  # type: ignore[no-any-return]

    def handful(self, pool: Pool) -> tuple[int, ...]:
        return self._draw(lambda dice, subjects: dice.handful(pool))  # type: ignore[no-any-return]

    def _draw(self, probe: Probe) -> Any:
        self.thrown += 1
        drawn = self._drawn.pop() if self._drawn else probe(self._dice, ())
        self._path.append((_Fork(probe=probe, rolls=True), drawn))
        return drawn


class _Watched:
    """A creature, or the world. What a creature's profile already settles need not be noted."""

    def __init__(self, subject: Creature | World, place: int, path: Path) -> None:
        self._subject, self._place, self._path = subject, place, path
        self._settled = isinstance(subject, Creature)
        self._noted: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        if name not in self._noted and (name in LIVE_MEMBERS or name[0] == "#" or not self._settled):
            self._noted.add(name)
            probe = _reading(self._place, name)
            self._path.append((_Fork(probe=probe), probe(None, (self._subject,) * 3)))  # type: ignore[arg-type]
        return self._subject[name]


def _reading(place: int, name: str) -> Probe:
    def read(dice: Dice, subjects: tuple[Any, ...]) -> Hashable:
        try:
            return subjects[place][name]  # type: ignore[no-any-return]
        except Absent:
            return _ABSENT

    return read


class _Results:
    """A tree for each call, and each pair of profiles that it was made for."""

    def __init__(self) -> None:
        self.trees: dict[Hashable, Any] = {}
        self._distinct: dict[Hashable, object] = {}
        self._room = _ROOM

    def remember(self, call: Hashable, me: object, foe: object, path: Path, result: object) -> None:
        if len(path) > _LONGEST_PATH:
            return
        if self._room <= 0:
            # Memory stays flat, and what the fights now need takes the place of what they once did.
            self.trees.clear()
            self._distinct, self._room = {}, _ROOM
        fork = self.trees
        key: Hashable = self._distinct.setdefault(call, call), me, foe
        # A key holds on to its profiles, which take more room than a fork.
        self._room -= _ROOM_FOR_A_KEY * (key not in fork)
        drawn: Drawn = ()
        for onward, answer in path:
            onward.drawn = drawn
            drawn = onward.after(answer)
            self._room -= key not in fork
            fork, key = fork.setdefault(key, onward).leads, answer
        with suppress(TypeError):
            # Like results share one object, so that the tree stays small enough for the processor's own cache.
            result = self._distinct.setdefault((call, result), result)
        fork[key] = result
        self._room -= 1
