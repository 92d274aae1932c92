"""One monster of a rulebook, compiled, and its numbers under the rules in use."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import takewhile
from typing import Any

from tenfoot.dice.sources import Highest
from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import define, formula, overlay
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import NUMBER, Absent, Value, scope_of
from tenfoot.frozen import frozen_unique
from tenfoot.rulebook.fields import declare, read_values
from tenfoot.rulebook.fights.damage import KINDS_THAT_MATTER, Weapon, fixed
from tenfoot.rulebook.monsters.printed import PRINTED_NUMBERS, treasure_type
from tenfoot.rulebook.monsters.room_ties import as_met
from tenfoot.rulebook.monsters.trait_words import is_printed_in
from tenfoot.rulebook.monsters.traits import MonsterTrait, Trait
from tenfoot.rulebook.profiles import PROFILES_KEPT, Profile
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.words import choose, key, match, quoted

_PERCENTAGE = re.compile(r"\s*([0-9]{1,3}) ?%\s*")
_THOUSANDS = re.compile(r"\s*[0-9]{1,3}(,[0-9]{3})+\s*")
_HIT_DICE = re.compile(r"(?P<count>½|1/2|0\.5|\w+?)(?:d(?P<die>\w+))?(?P<bonus>[-+]\w+)?\**")


@frozen_unique
class NaturalAttack:
    """One compiled attack of a monster. `always` is range(count) if the count is a literal under 100, else None."""

    written: schema.MonsterAttack
    count: Formula
    weapon: Weapon
    always: range | None

    def __str__(self) -> str:
        attack = self.written
        count = "" if attack.count == "1" else f"{attack.count} × "
        bonus = "" if attack.bonus is None else f" {'' if attack.bonus[0] in '+-' else '+'}{attack.bonus}"
        effect = " ".join(filter(None, [attack.damage, attack.kind])) or "no damage"
        rider = f", {attack.rider}" if attack.rider else ""
        return f"{count}{attack.name}{bonus}{' at range' if attack.ranged else ''} ({effect}{rider})"


class _Printed(dict[str, Value]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))

    def __missing__(self, name: str) -> Value:
        raise Absent(f"No {name} is printed.")


class Monster:
    """A compiled [monster] section.

    `inputs` are fixed for each creature as it arrives. `keeps` are counts that change as it fights.
    """

    def __init__(self, name: str, section: schema.Monster, place: Place, rules: Rules, language: Language) -> None:
        self.name, self.section, self.place, self.rules = name, section, place, rules
        self.inputs = declare({n: (ask, place / "ask" / n) for n, ask in section.ask.items()}, language)
        self.rolls = {
            name: formula(Written(field.ask.roll, place / "ask" / name), language, field.kind)
            for name, field in self.inputs.items()
            if field.ask.roll
        }
        self.in_forecast: dict[str, Value] = {}
        with language.faults.at(place / "in_forecast"):
            self.in_forecast = read_values("input", section.in_forecast, self.inputs)
        language = language.knowing({name: field.kind for name, field in self.inputs.items()})
        self.bond, _ = define(overlay({}, section.bond, place / "bond"), language)
        self.keeps, language = define(overlay({}, section.keeps, place / "keeps"), language)
        self.kinds = {name: each.kind for name, each in (self.inputs | self.keeps).items()}
        # A count may start with a roll, but reading it throws no die.
        language = language.knowing(self.kinds)
        self.has_morale = key(section.morale or "") != "none"
        numbers = {name: getattr(section, name) for name in PRINTED_NUMBERS if name != "morale" or self.has_morale}
        self.hp_of_each = listed_hit_points(section.hp or "")
        numbers |= {"hp": str(self.hp_of_each[0])} if self.hp_of_each else {}
        if percentage := _PERCENTAGE.fullmatch(section.morale or ""):
            numbers["morale"] = str(rules.conversion.morale.score_for(Fraction(int(percentage[1]), 100)))
        self._printed = {
            name: _number(text, place / name, language, dice=False)
            for name, text in numbers.items()
            if text is not None
        }
        with language.faults.at(place / "hit_dice"):
            self._printed |= _hit_dice(section.hit_dice, place / "hit_dice", language)
        self.attacks = [
            _attack(each, number, place / "attacks", language) for number, each in enumerate(section.attacks, 1)
        ]
        # The attacks that it makes by default: those listed before the first "or".
        self.routine = self.attacks[:1] + list(takewhile(lambda each: not each.written.alternative, self.attacks[1:]))
        self.traits = self._traits(language)
        self._lists = {name: list(getattr(section, name)) for name in KINDS_THAT_MATTER} | {"is": list(section.is_)}
        for own_trait in self.traits:
            self.keeps = {**own_trait.keeps, **self.keeps}
            for name, value in own_trait.sets.items():
                if name in self._lists:
                    self._lists[name] += value.run(scope_of({}, Highest()))
                else:
                    self._printed.setdefault(name, value)
        self.own_counts = list(self.kinds)
        self.kinds |= {name: each.kind for name, each in self.keeps.items()}
        self.is_warded = bool(self._lists["immune"] or self._lists["harmed_only_by"])
        # A count or an input with the name of a sheet's field stands in for that field.
        self._as_fields = {name: each for name in self.kinds if (each := match(name, rules.sheets.fields))}
        self.shaping = self._as_fields.keys() | {
            name for each in self._printed.values() for name in each.footprint.names
        }
        self._profiles: dict[tuple[object, ...], Profile] = {}

    def _traits(self, language: Language) -> list[MonsterTrait]:
        uses = [(use, [attack]) for attack in self.attacks for use in attack.written.with_]
        traits, place = [], self.place / "with"
        for use, its_own in uses + [(use, []) for use in self.section.with_]:
            with language.faults.at(place):
                given = {key(name): value for name, value in use.items()}
                trait = Trait.named(str(given.pop("trait", "")), self.rules, language)
                named = given.pop("attack", None)
                on = its_own or ([] if named is None else self._attacks_called(str(named), trait))
                numbers = tuple(each.weapon.number for each in on)
                own_trait = MonsterTrait(trait, on[0].written.name if on else None, trait.read(given), numbers)
                damage = next(iter(on or self.attacks), None)
                own_trait.compile(
                    self.name, self.kinds, (damage and damage.weapon.damage) or fixed(0), self.rules, language, place
                )
                traits.append(own_trait)
        return traits

    def _attacks_called(self, typed: str, trait: Trait) -> list[NaturalAttack]:
        """The attacks of this name. If the trait is printed with only some of them, it is on those alone."""
        name = choose("attack", typed, dict.fromkeys(each.written.name for each in self.attacks))
        alike = [each for each in self.attacks if each.written.name == name]
        if len(alike) == 1:
            return alike
        return [each for each in alike if is_printed_in(each.written.rider, trait)] or alike

    @property
    def can_hurt(self) -> bool:
        """Whether the stat block says what its attacks do, by a rule or by a damage figure (even 0)."""
        acts = self.section.rules or any(
            each.triggers.keys() & {"I hit", "I would attack", "my turn"} for each in self.traits
        )
        return bool(acts) or any(each.written.damage for each in self.routine)

    @property
    def attacks_in_words(self) -> str:
        words = [f"{' or ' if each.written.alternative else ', '}{each}" for each in self.attacks]
        return "".join(words).removeprefix(", ").removeprefix(" or ")

    def profile(self, counts: Mapping[str, Value], numbers: Mapping[str, Value] = {}) -> Profile:
        """The profile of a creature with these inputs and counts, cached so that identical creatures share one.

        `numbers` override values that the rules would work out.
        """
        for field in self.inputs.values():
            if field.required and field.name not in counts:
                raise TenfootError(f'{self.name} needs {field.name} ({field.takes}): "{self.name} {field.name}=...".')
        shaping = {name: value for name, value in counts.items() if name in self.shaping}
        alike = (*sorted(shaping.items()), None, *sorted(numbers.items()))
        if alike not in self._profiles:
            if len(self._profiles) >= PROFILES_KEPT:
                self._profiles.clear()
            self._profiles[alike] = self._profile(counts, numbers)
        return self._profiles[alike]

    def _profile(self, counts: Mapping[str, Value], numbers: Mapping[str, Value]) -> Profile:
        # Outside a fight there are no counts yet, so their starting formulas are used, with dice at their highest.
        scope = scope_of(counts, Highest(), {name: each.run for name, each in self.keeps.items()})
        runs = self.rules.conversion.runs
        stars = (self.section.hit_dice or "").count("*")
        abilities = stars or len({each.trait.name for each in self.traits if each.triggers})
        values: dict[str, Any] = {
            **_printed_scores(self.section.other, self.rules),
            **{field: counts[name] for name, field in self._as_fields.items() if name in counts and field not in runs},
            "name": as_met(self.name),
            "side": "monsters",
            "printed": _Printed(
                {name: each.run(scope) for name, each in self._printed.items()}
                | self.rules.conversion.saves.read(self.section.saves or "")
                | treasure_type(self.section.treasure, self.section.other)
                | {"hp_is_average": self.section.hp_is_average and not self.hp_of_each}
                | {"name": as_met(self.name), "is": tuple(self._lists["is"]), "abilities": abilities}
            ),
            **{name: tuple(self._lists[name]) for name in KINDS_THAT_MATTER},
        }
        return Profile(values | dict(numbers), runs)


def _printed_scores(labelled: Mapping[str, str], rules: Rules) -> dict[str, int]:
    """The numbers under labels such as STR, where a sheet has a score of that name and the rules work out no other."""
    roles = rules.sheets.roles
    others = ("hp", "max_hp", roles.level, roles.xp, roles.purse, *rules.conversion.runs)
    scores = [name for name, each in rules.sheets.fields.items() if each.kind.fits(NUMBER) and name not in others]
    found = ((match(label, scores), re.match(r"\s*([0-9]{1,3})(?![0-9d%])", text)) for label, text in labelled.items())
    return {name: int(number[1]) for name, number in found if name and number}


def listed_hit_points(text: str) -> list[int]:
    """The numbers of a list such as "6, 5, 3", or none if the text is anything else."""
    is_list = re.fullmatch(r"\s*[1-9][0-9]{0,5}(\s*,\s*[1-9][0-9]{0,5})+\s*", text) and not _THOUSANDS.fullmatch(text)
    return list(map(int, text.split(","))) if is_list else []


def _is_only_words(text: str, language: Language) -> bool:
    """Whether it is plain words, such as "lots", of which nobody would want to hear as a faulty formula."""
    words = text.split()
    is_known = any(key(word) in language.names or re.fullmatch("[dD][A-Z]|[A-Z]d[A-Z]", word) for word in words)
    return bool(words) and all(map(str.isalpha, words)) and not is_known


def _number(text: str, place: Place, language: Language, *, dice: bool) -> Formula:
    """One of a monster's numbers, which may have commas in its thousands."""
    if _is_only_words(text, language):
        like = "a number or dice, such as 1d6" if dice else "a number"
        language.faults.add(place, f"This must be {like}, not {quoted(text)}.")
        text = "0"
    written = text.replace(",", "") if _THOUSANDS.fullmatch(text) else text
    return formula(Written(written, place), language, NUMBER, dice=dice)


def _hit_dice(text: str | None, place: Place, language: Language) -> dict[str, Formula]:
    if text is None:
        return {}
    parts = _HIT_DICE.fullmatch(re.sub(r"^d", "1d", re.sub("[–−]", "-", text.replace(" ", "").replace("D", "d"))))
    if not parts or _is_only_words(text, language):
        raise TenfootError(f"Hit dice are written like 2, 3+1, 1-1, ½ or 2d8+2, not {quoted(text)}.")
    half = parts["count"] in ("½", "1/2", "0.5")
    written = {
        "hit_dice": "1" if half else parts["count"],
        "hit_die": parts["die"],
        "hit_dice_bonus": parts["bonus"] or "0",
    }
    if key(name := f"{parts['count']}d{parts['die']}") in language.names:
        # The d is a letter of an input's name, as in heads.
        written |= {"hit_dice": name, "hit_die": None}
    numbers = {
        name: formula(Written(each, place), language, NUMBER, dice=False) for name, each in written.items() if each
    }
    return numbers | {"half_hit_die": formula(Written("yes" if half else "no", place), language)}


def _attack(attack: schema.MonsterAttack, its_number: int, place: Place, language: Language) -> NaturalAttack:
    def number(text: str | None, *, dice: bool) -> Formula | None:
        return _number(text, place, language, dice=dice) if text else None

    damage, bonus = number(attack.damage if attack.damage != "0" else None, dice=True), number(attack.bonus, dice=False)
    weapon = Weapon(attack.name, damage, fixed(attack.kind or ""), fixed(not attack.ranged), bonus, its_number)
    always = range(int(attack.count)) if re.fullmatch("[0-9]{1,2}", attack.count) else None
    return NaturalAttack(attack, formula(Written(attack.count, place), language, NUMBER), weapon, always)
