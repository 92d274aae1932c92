"""One monster of a rulebook, compiled, and its numbers under the rules in use."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import declare, define, formula, overlay
from tenfoot.formula.faults import Place, Written
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.values import NO_DICE, NUMBER, Absent, Value, scope_of
from tenfoot.rulebook import schema
from tenfoot.rulebook.fields import read_values
from tenfoot.rulebook.printed import PRINTED_NUMBERS
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.rules import Rules
from tenfoot.words import key, quoted

_HIT_DICE = re.compile(r"(?P<count>½|1/2|0\.5|\w+?)(?:d(?P<die>\w+))?(?P<bonus>[-+]\w+)?\**")


@dataclass(frozen=True, eq=False)
class Attack:
    written: schema.Attack
    count: Formula
    bonus: Formula | None
    damage: Formula | None

    def __str__(self) -> str:
        attack = self.written
        count = "" if attack.count == "1" else f"{attack.count} × "
        bonus = "" if attack.bonus is None else f" {'' if attack.bonus[0] in '+-' else '+'}{attack.bonus}"
        effect = " ".join(filter(None, [attack.damage, attack.kind])) or "no damage"
        rider = f", {attack.rider}" if attack.rider else ""
        return f"{count}{attack.name}{bonus}{' at range' if attack.ranged else ''} ({effect}{rider})"


class _Printed(dict[str, Value]):
    def __missing__(self, name: str) -> Value:
        raise Absent(f"No {name} is printed.")


class Monster:
    """`inputs` are settled for each creature as it arrives; `keeps` are counts that change as it fights."""

    def __init__(self, name: str, section: schema.Monster, place: Place, rules: Rules, language: Language) -> None:
        self.name, self.section, self.place, self._rules = name, section, place, rules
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
        self.has_morale = key(section.morale or "") != "none"
        numbers = {name: getattr(section, name) for name in PRINTED_NUMBERS if name != "morale" or self.has_morale}
        self._printed = {
            name: formula(Written(text, place / name), language, NUMBER, dice=False)
            for name, text in numbers.items()
            if text is not None
        }
        with language.faults.at(place / "hit_dice"):
            self._printed |= _hit_dice(section.hit_dice, place / "hit_dice", language)
        self.bond, _ = define(overlay({}, section.bond, place / "bond"), language)
        self.keeps, language = define(overlay({}, section.keeps, place / "keeps"), language)
        self.kinds = {name: each.kind for name, each in (self.inputs | self.keeps).items()}
        self.attacks = [_attack(attack, place / "attacks", language.knowing(self.kinds)) for attack in section.attacks]
        # Unless told otherwise, it makes the attacks that come before the first "or".
        self.routine = self.attacks[:1] + list(takewhile(lambda each: not each.written.alternative, self.attacks[1:]))
        self._profiles: dict[tuple[object, ...], Profile] = {}

    @property
    def can_hurt(self) -> bool:
        """Whether it is known what its attacks do, even if that is 0 damage."""
        return bool(self.section.rules) or any(each.written.damage for each in self.routine)

    @property
    def attacks_in_words(self) -> str:
        words = [f"{' or ' if each.written.alternative else ', '}{each}" for each in self.attacks]
        return "".join(words).removeprefix(", ").removeprefix(" or ")

    def profile(self, inputs: Mapping[str, Value], numbers: Mapping[str, Value] = {}) -> Profile:
        """`numbers` override what the rules would work out. Like creatures share a profile."""
        alike = (*sorted(inputs.items()), None, *sorted(numbers.items()))
        if alike not in self._profiles:
            for field in self.inputs.values():
                if field.required and field.name not in inputs:
                    raise TenfootError(
                        f'{self.name} needs {field.name} ({field.takes}): "{self.name} {field.name}=...".'
                    )
            scope = scope_of(inputs, NO_DICE)
            values: dict[str, Any] = {
                "name": self.name,
                "side": "monsters",
                "printed": _Printed({name: each.run(scope) for name, each in self._printed.items()}),
                "resists": tuple(self.section.resists),
                "vulnerable": tuple(self.section.vulnerable),
            }
            runs = {name: each.run for name, each in self._rules.conversion.lets.items()}
            self._profiles[alike] = Profile(
                values | dict(numbers), runs, f'Supply it after the name: "{self.name} {{}}=...".'
            )
        return self._profiles[alike]


def _hit_dice(text: str | None, place: Place, language: Language) -> dict[str, Formula]:
    if text is None:
        return {}
    parts = _HIT_DICE.fullmatch(re.sub(r"^d", "1d", re.sub("[–−]", "-", text.replace(" ", "").replace("D", "d"))))
    if not parts:
        raise TenfootError(f"Hit dice are written like 2, 3+1, 1-1, ½ or 2d8+2, not {quoted(text)}.")
    half = parts["count"] in ("½", "1/2", "0.5")
    written = {
        "hit_dice": "1" if half else parts["count"],
        "hit_die": parts["die"],
        "hit_dice_bonus": parts["bonus"] or "0",
    }
    numbers = {
        name: formula(Written(each, place), language, NUMBER, dice=False) for name, each in written.items() if each
    }
    return numbers | {"half_hit_die": formula(Written("yes" if half else "no", place), language)}


def _attack(attack: schema.Attack, place: Place, language: Language) -> Attack:
    def number(text: str | None, *, dice: bool) -> Formula | None:
        return formula(Written(text, place), language, NUMBER, dice=dice) if text else None

    count = formula(Written(attack.count, place), language, NUMBER)
    return Attack(
        attack,
        count,
        number(attack.bonus, dice=False),
        number(attack.damage if attack.damage != "0" else None, dice=True),
    )
