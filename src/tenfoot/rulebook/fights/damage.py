"""How much a blow deals, by the rulebook's [fight.damage]."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tenfoot.dice import tree
from tenfoot.dice.sources import Dice, Highest
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import formula
from tenfoot.formula.faults import Written
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import NO_DICE, NUMBER, TEXT, YES_NO, Absent, Kind, Scope, scope_of
from tenfoot.rulebook.effects.conditions import DAMAGE
from tenfoot.rulebook.profiles import MODIFIERS, Someone
from tenfoot.words import key, nearest, quoted

KINDS_THAT_MATTER = ("resists", "vulnerable", "immune", "harmed_only_by")


@dataclass(frozen=True, eq=False, slots=True)
class Weapon:
    """What a character wields, or one of a monster's attacks. Its formulas are worked out in a `wielding` scope."""

    name: str
    damage: Formula | None
    kind: Formula
    melee: Formula
    bonus: Formula | None = None
    # Which of a monster's attacks it is, from 1. Their names do not tell them apart.
    number: int = 0


def fixed(value: str | int) -> Formula:
    return Formula.constant(tree.Text(str(value)), {str: TEXT, bool: YES_NO, int: NUMBER}[type(value)], value)


class _Wielding(Scope):
    __slots__ = ()

    def __missing__(self, name: str) -> object:
        return self["me"][f"#{name}"]


def wielding(attacker: Someone, dice: Dice) -> Scope:
    """The scope for a weapon's formulas, where `me` is the attacker and any other name is one of its counts."""
    scope = _Wielding(me=attacker)
    scope.dice = dice
    return scope


class Damage:
    def __init__(
        self,
        written: Mapping[str, Written],
        qualities: Mapping[str, Written],
        synonyms: Mapping[str, list[str]],
        dealt_by: Mapping[str, list[str]],
        language: Language,
        creature: Kind,
    ) -> None:
        def part(name: str, kind: Kind, knows: Mapping[str, Kind], *, dice: bool = False) -> Formula:
            if name not in written:
                raise TenfootError(f"A fight needs {name} under [fight.damage].")
            return formula(written[name], language.knowing({"me": creature, **knows}), kind, dice=dice)

        self._meant = {key(word): key(kind) for kind, words in synonyms.items() for word in [kind, *words]}
        self._dealt_by = {word.casefold(): kind for kind, words in dealt_by.items() for word in words}
        self.weapon = Weapon(
            "", part("weapon", NUMBER, {}, dice=True), part("kind", TEXT, {}), part("melee", YES_NO, {})
        )
        wielder = language.knowing({"me": creature})
        self._name = part("name", TEXT, {}) if "name" in written else None
        self._qualities = {key(name): formula(each, wielder, YES_NO, dice=False) for name, each in qualities.items()}
        # The qualities that follow from what a bonus follows from, as magic does.
        by_bonus = Footprint.of_all(each.footprint for name, each in self._qualities.items() if _is_a_bonus(name))
        self._of_any_bonus = {
            name
            for name, each in self._qualities.items()
            if not (_is_a_bonus(name) or each.footprint.members.isdisjoint(by_bonus.members))
        }
        self._critical = part("critical", NUMBER, {"rolled": NUMBER, "most": NUMBER}, dice=True)
        self._taken = part("taken", NUMBER, {"amount": NUMBER, "kind": TEXT, "resisted": YES_NO, "vulnerable": YES_NO})

    def dealt(self, damage: Formula, attacker: Someone, dice: Dice, *, critical: bool) -> int:
        def rolled(with_dice: Dice) -> int:
            amount: int = damage.run(wielding(attacker, with_dice))
            return amount + sum(modifier.amount for modifier in attacker[MODIFIERS] if modifier.to == DAMAGE)

        if not critical:
            return rolled(dice)
        lazily = {"rolled": lambda scope: rolled(dice), "most": lambda scope: rolled(Highest())}
        amount: int = self._critical.run(scope_of({"me": attacker}, dice, lazily))
        return amount

    def name_of_weapon(self, character: Someone) -> str:
        """What `blow.weapon` is for a character's attack."""
        return str(self._name.run(wielding(character, NO_DICE))) if self._name else ""

    def of_weapon(self, weapon: Weapon, attacker: Someone) -> str:
        """The kind of damage that a weapon deals, prefixed with a character's weapon qualities: "magic slashing"."""
        wielded = wielding(attacker, NO_DICE)
        own = [name for name, has in self._qualities.items() if attacker["side"] == "party" and has.run(wielded)]
        return " ".join([*own, weapon.kind.run(wielded) or self._kind_by_name(weapon.name)])

    def _kind_by_name(self, attack: str) -> str:
        """The kind that a word of an attack's name gives it, as in "spiked clubs". Empty if none does."""
        words = (form for word in attack.casefold().split() for form in (word, word.removesuffix("s")))
        return next((self._dealt_by[word] for word in words if word in self._dealt_by), "")

    def parts(self, kind: str) -> tuple[str, list[str]]:
        """Splits a kind such as "magic slashing" into the base kind, in the rulebook's own word, and its qualities."""
        words = kind.split()
        qualities = [each for each in map(self._key, words) if each in self._qualities]
        rest = " ".join(word for word in words if self._key(word) not in self._qualities)
        return self.proper(rest or kind), qualities

    def is_proof(self, target: Someone, kind: str) -> bool:
        """Whether the target is immune to this kind of damage. Damage with no kind bypasses `harmed_only_by`."""
        only, immune = kinds_of(target, "harmed_only_by"), kinds_of(target, "immune")
        if not (only or immune):
            return False
        itself, qualities = self.parts(kind)
        # For one that needs a bonus such as +2, a weapon with a lesser one is not magic enough.
        if any(map(_is_a_bonus, only)) and any(map(_is_a_bonus, qualities)):
            only = tuple(each for each in only if self._key(each) not in self._of_any_bonus)
        is_other = bool(only and kind) and not any(self._among(each, only) for each in [itself, *qualities])
        # An immunity to "non-magic fire" is to any fire that lacks that quality.
        lacking = [f"non-{each} {itself}" for each in self._qualities if each not in qualities]
        return is_other or not set(map(self._key, immune)).isdisjoint(map(self._key, [itself, *lacking]))

    def taken(self, target: Someone, amount: int, kind: str) -> int:
        if self.is_proof(target, kind):
            return 0
        kind = self.parts(kind)[0]
        scope: Scope = scope_of({"me": target, "amount": amount, "kind": kind}, NO_DICE)
        scope["resisted"] = self._among(kind, kinds_of(target, "resists"))
        scope["vulnerable"] = self._among(kind, kinds_of(target, "vulnerable"))
        return max(0, int(self._taken.run(scope)))

    def proper(self, kind: str) -> str:
        """The rulebook's own word for a kind, so that a rule need not list the others."""
        return self._meant.get(key(kind), kind)

    def check_kind(self, kind: str, target: Someone) -> None:
        """Raises if `kind` looks like a misspelling of a kind that matters to the target.

        Any other word is accepted.
        """
        matter = [each for which in KINDS_THAT_MATTER for each in kinds_of(target, which)]
        kind = self.parts(kind)[0]
        known = self._among(kind, [*matter, *self._meant, *self.weapon.kind.kind.choices])
        if not known and (close := nearest(kind, matter, 0.72)):
            raise TenfootError(f"There is no damage of the kind {quoted(kind)}. Did you mean {close[0]}?")

    def _among(self, kind: str, kinds: Iterable[str]) -> bool:
        return self._key(kind) in map(self._key, kinds)

    def _key(self, kind: str) -> str:
        """The same for all the words that mean one kind."""
        return key(self.proper(kind))


def _is_a_bonus(kind: str) -> bool:
    return kind.startswith("+")


def kinds_of(target: Someone, which: str) -> tuple[str, ...]:
    """The target's damage kinds under `which`, such as "immune". Empty if its sheet has no such field."""
    try:
        return tuple(target[which])
    except Absent:
        return ()
