"""From a stat block that was read to a monster in a rulebook."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from tenfoot.errors import Advice, TenfootError
from tenfoot.readers.abilities.finding_traits import Found
from tenfoot.readers.statblocks.attack_names import told_apart
from tenfoot.readers.statblocks.statblock import HitDice, PrintedAttack, PrintedTrait, StatBlock
from tenfoot.readers.statblocks.traits import Fields, assumed, unrolled, with_traits
from tenfoot.rulebook.monsters.printed import PRINTED_NUMBERS
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.schema import Size
from tenfoot.words import MAX_NAME, key, listed, tidy_name

_WORDS = ("appearing", "movement", "saves", "alignment", "resists", "vulnerable", "special", "other")


def as_monsters(blocks: Sequence[StatBlock], rules: Rules, name: str | None = None) -> dict[str, Fields]:
    """Each block as a [monster] section, by name. Blocks with one name are numbered."""
    if name and len(blocks) > 1:
        raise TenfootError(f"One name was given, but there are {len(blocks)} stat blocks.")
    monsters: dict[str, Fields] = {}
    times: dict[str, int] = {}
    for number, block in enumerate(blocks, 1):
        if not (name or block.name):
            raise TenfootError(f"Stat block {number} has no name. Put one on the line above it.")
        called = tidy_name((name or block.name or "")[: MAX_NAME - 8].replace("=", " "))
        times[key(called)] = times.get(key(called), 0) + 1
        monsters[called if times[key(called)] == 1 else f"{called} ({times[key(called)]})"] = with_traits(
            _fields(block), rules
        )[0]
    return monsters


def with_traits_shown(block: StatBlock, rules: Rules) -> StatBlock:
    """A copy of the block with the traits that importing would give it, and the assumptions made about them."""
    found = with_traits(_fields(block), rules)[1]
    traits = list(map(_as_printed, found))
    about_traits = (note for each in found for note in assumed(each, told_apart(block.attacks)))
    guesses = dict.fromkeys([*unrolled(block.attacks, found), *about_traits])
    return replace(block, traits=traits, assumed=[*block.assumed, *guesses])


def _as_printed(found: Found) -> PrintedTrait:
    says = found.trait.in_words(found.attack, found.given)
    return PrintedTrait(found.trait.name, found.attack, found.given, list(map(str, found.sources)), says)


def without_clashes(monsters: Mapping[str, Fields], taken: Sequence[str], *, skip: bool) -> dict[str, Fields]:
    known = set(map(key, taken))
    clashes = [name for name in monsters if key(name) in known]
    if clashes and (not skip or len(clashes) == len(monsters)):
        more = f" and {len(clashes) - 10} more" if len(clashes) > 10 else ""
        raise TenfootError(f"There is already a monster called {listed(clashes[:10])}{more}.", Advice.REPLACE_OR_RENAME)
    return {name: fields for name, fields in monsters.items() if key(name) not in known}


def _fields(block: StatBlock) -> Fields:
    numbers = {name: getattr(block, name) for name in PRINTED_NUMBERS} | {"hit_dice": _hit_dice(block.hit_dice)}
    attacks = [_attack(attack) for attack in told_apart(block.attacks)]
    formulas = [*numbers.values(), *(attack.get(part) for attack in attacks for part in ("count", "bonus", "damage"))]
    variables = sorted(set(re.findall("[A-Z]", " ".join(str(each) for each in formulas if each))))
    fields = {"about": block.description, **numbers, **{name: getattr(block, name) for name in _WORDS}}
    fields |= {"attacks": attacks, "ask": dict.fromkeys(variables, "number")}
    fields |= {"hp": ", ".join(map(str, block.hp_of_each))} if block.hp_of_each else {}
    fields |= {"hp_is_average": True} if block.hp_is_average else {}
    fields["sizes"] = [_size(each, block) for each in block.sizes]
    if block.unread:
        fields["other"] = block.other | {"Not read": " ".join(block.unread)}
    return {name: value for name, value in fields.items() if value or value == 0}


def _size(size: StatBlock, block: StatBlock) -> Fields:
    fields = {name: value for name, value in _fields(size).items() if name in Size.model_fields}
    return {name: value for name, value in fields.items() if name != "attacks" or size.attacks != block.attacks}


def _hit_dice(hit_dice: HitDice | None) -> str | None:
    if hit_dice is None:
        return None
    count = hit_dice.count
    if isinstance(count, float):
        count = "½" if 0 < count < 1 else int(count)
    die, bonus = f"d{hit_dice.die}" if hit_dice.die else "", f"{hit_dice.bonus:+}" if hit_dice.bonus else ""
    return f"{count}{die}{bonus}{'*' * hit_dice.stars}"


def _attack(attack: PrintedAttack) -> Fields:
    usual = asdict(PrintedAttack())
    return {part: value for part, value in asdict(attack).items() if value != usual[part]} or {"name": "attack"}
