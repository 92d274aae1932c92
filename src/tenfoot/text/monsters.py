"""A monster laid out for a referee to read."""

from dataclasses import field
from itertools import islice, product

from tenfoot.errors import TenfootError
from tenfoot.formula.values import shown
from tenfoot.frozen import frozen
from tenfoot.readers.abilities.left_out import left_out_of
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.rulebook.monsters.groups import Group
from tenfoot.rulebook.monsters.monster import Monster
from tenfoot.rulebook.profiles import SUPPLY_IT
from tenfoot.words import listed, spoken

PRINTED_LABELS = {
    "ac_ascending": "ascending AC",
    "ac_descending": "descending AC",
    "hit_dice": "hit dice",
    "hp": "hit points",
    "attack_bonus": "attack bonus",
    "thac0": "THAC0",
    "initiative": "initiative",
    "stealth": "stealth",
    "movement": "movement",
    "saves": "saves",
    "morale": "morale",
    "alignment": "alignment",
    "appearing": "appearing",
    "xp": "XP",
    "treasure": "treasure",
    "resists": "resists",
    "vulnerable": "vulnerable to",
    "immune": "immune to",
    "harmed_only_by": "harmed only by",
}
LACKING = "?"


@frozen
class Description:
    """`numbers` are those that the rules in use work out. `remarks` say what a fight would lack or leave out."""

    name: str
    about: str
    ability: str
    attacks: str
    printed: dict[str, str]
    numbers: dict[str, str]
    inputs: dict[str, str]
    remarks: list[str]
    left_out: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)


def ability_of(monster: Monster, *, whole: bool = True) -> str:
    """A monster's abilities as text. With `whole`, it includes the notes and what is left for the referee to play."""
    played, left = [each for each in monster.traits if not each.why_not], left_out_of(monster)
    parts = [
        monster.section.ability,
        monster.section.notes if whole else "",
        *dict.fromkeys(map(str, played)),
        f"For you to play: {'; '.join(each.text.rstrip('.') for each in left)}." if left and whole else "",
    ]
    return " ".join(filter(None, parts))


def describe(bestiary: Bestiary, typed: str) -> Description:
    group = Group.read(typed, bestiary)
    monster, section = group.monster, group.monster.section
    printed = {label: shown(value) for name, label in PRINTED_LABELS.items() if (value := getattr(section, name))}
    if section.morale in monster.keeps:
        # It is a count that the monster's rules change, so it is shown as it starts.
        printed[PRINTED_LABELS["morale"]] = f"{shown(group.profile()['printed']['morale'])} at first"
    inputs = {f"{name}=": f"{each.ask.about} It is {each.takes}.".strip() for name, each in monster.inputs.items()}
    numbers = _numbers_in_use(bestiary, group)
    needed = [
        name for name, each in monster.inputs.items() if each.required and name not in {**group.inputs, **monster.rolls}
    ]
    lacking = needed or lacking_for_a_fight(bestiary, group)
    remarks = [f'To fight, it needs {spoken(name)}. {SUPPLY_IT} "{monster.name} {name}=...".' for name in lacking]
    if (printed_morale := section.morale or "").rstrip("% ").isdecimal() and numbers.get(
        "morale", printed_morale
    ) != printed_morale:
        remarks.append(f"Its morale of {printed_morale} counts as {numbers['morale']}.")
    if section.hp_is_average and not monster.hp_of_each:
        remarks.append(f"Its {section.hp} hit points are the average of its hit dice, so they are usually rolled.")
    if monster.hp_of_each:
        remarks.append("Each takes the next hit points in the list, which starts again if there are more of them.")
    if section.sizes:
        sizes = listed((each.hit_dice for each in section.sizes), "or")
        remarks.append(
            f'It has {sizes} hit dice. For another than the first: "{monster.name} HD={section.sizes[-1].hit_dice}".'
        )
    if monster.routine != monster.attacks:
        remarks.append(
            f"It attacks with {listed(each.written.name for each in monster.routine)}, unless you pick another attack."
        )
    ability, numbers = ability_of(monster, whole=False), {spoken(name): value for name, value in numbers.items()}
    return Description(
        monster.name,
        " ".join(filter(None, [section.about, section.notes])),
        ability,
        monster.attacks_in_words,
        printed | section.other,
        numbers,
        inputs,
        remarks,
        [f"{each.attack}: {each.text}" if each.attack else each.text for each in left_out_of(monster)],
        list(dict.fromkeys(spoken(each.trait.name) for each in monster.traits)),
    )


def lacking_for_a_fight(bestiary: Bestiary, group: Group) -> list[str]:
    """The numbers that a monster has yet to be given. Others may follow from one, so only that is named."""
    lacking = [name for name, value in _numbers_in_use(bestiary, group).items() if value == LACKING][:1]
    return lacking if group.monster.can_hurt else [*lacking, "damage"]


def _numbers_in_use(bestiary: Bestiary, group: Group) -> dict[str, str]:
    shows = [name for name in bestiary.rules.conversion.shows if name != "morale" or group.monster.has_morale]
    return {name: _in_use(group, name) for name in shows}


def _in_use(group: Group, name: str) -> str:
    """The monster's number called `name` under the rules in use, as a range if it varies with the monster's inputs."""
    unsettled = {each: one.every_value for each, one in group.monster.inputs.items() if each not in group.inputs}
    cases = (dict(zip(unsettled, values, strict=True)) for values in islice(product(*unsettled.values()), 100))
    try:
        values = sorted({group.profile(case)[name] for case in cases})
    except TenfootError:
        values = []
    return "–".join(dict.fromkeys(map(shown, values[:1] + values[-1:]))) or LACKING
