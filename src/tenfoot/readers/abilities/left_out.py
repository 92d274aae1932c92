"""The abilities of a monster that no rule plays."""

import re
from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from tenfoot.caching import cached_on_first_argument
from tenfoot.readers.abilities.finding_traits import Found, find_traits
from tenfoot.readers.abilities.passages import Ability, abilities_of, in_rider_of
from tenfoot.rulebook.monsters.monster import Monster
from tenfoot.rulebook.monsters.phrase_patterns import pattern, plain
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.words import key


class LeftOut(NamedTuple):
    """An ability that no rule plays. It `helps` the monster unless it is a weakness, and may matter `when_attacked`.

    Attacks may share a name, or have none, so one that is printed with an `attack` has the numbers of its `attacks`.
    """

    text: str
    attack: str | None
    helps: bool
    when_attacked: bool
    attacks: tuple[int, ...]


def is_harmless(text: str, rules: Rules) -> bool:
    rest = pattern(tuple(rules.reading["harmless"])).sub("", plain(text))
    return not re.search(r"[a-z]{3}|\dd\d", re.sub(r"\band\b", "", rest))


@cached_on_first_argument
def left_out_of(monster: Monster) -> list[LeftOut]:
    """The abilities in the monster's stat block that no rule plays, and so are left to the referee."""
    section = monster.section
    unplayable = [
        LeftOut(
            f"{each.trait.name} ({each.why_not})", each.attack, helps=True, when_attacked=False, attacks=each.attacks
        )
        for each in monster.traits
        if each.why_not
    ]
    has_words = section.special or section.other or any(each.rider for each in section.attacks)
    if not (has_words or (section.about and not (section.rules or section.ability))):
        return unplayable
    played = {key(each.trait.name) for each in monster.traits if not each.why_not}
    return unplayable + _unplayed(section, played, monster.rules)


def _unplayed(monster: schema.Monster, played: Container[str], rules: Rules) -> list[LeftOut]:
    """The passages, or sentences of them, that no played trait covers. `played` has the keys of the played traits."""
    found = find_traits(monster, rules)
    traits_of = defaultdict[Ability, list[Found]](list)
    for trait in found:
        for source in trait.sources:
            traits_of[source].append(trait)
    left = []
    for ability in dict.fromkeys(abilities_of(monster)):
        traits = traits_of[ability]
        if ability.is_prose and (monster.rules or monster.ability):
            continue  # It only describes the rules that were written for the monster.
        if not traits:
            texts = [str(ability)] if _matters(ability, bool(found), rules) else []
        elif all(key(each.trait.name) in played and not each.falls_short_of(ability.text) for each in traits):
            texts = _beyond(traits, ability, rules)
        else:
            texts = [str(ability)]
        left += [
            LeftOut(
                text,
                ability.attack,
                helps=not _has("weaknesses", text, rules),
                when_attacked=_has("defences", text, rules) and not ability.attack,
                attacks=_attacks_with(ability, monster),
            )
            for text in texts
        ]
    return left


def _attacks_with(ability: Ability, monster: schema.Monster) -> tuple[int, ...]:
    alike = {number: each for number, each in enumerate(monster.attacks, 1) if each.name == ability.attack}
    return tuple(number for number, each in alike.items() if ability in in_rider_of(each)) or tuple(alike)


def _has(part: str, text: str, rules: Rules) -> bool:
    return bool(pattern(tuple(rules.reading[part])).search(plain(text)))


def _matters(ability: Ability, has_traits: bool, rules: Rules) -> bool:
    """Whether an ability that matched no trait is worth reporting.

    Prose must read like a rule, and a headed paragraph must speak of a fight. An item of a list counts unless it is
    harmless.
    """
    text = str(ability)
    if ability.is_prose:
        return _has("rules", text, rules)
    if ability.text == ability.attack:
        return False
    is_headed = text != ability.text
    name = plain(ability.name if is_headed else text)
    if is_harmless(pattern(tuple(rules.reading["vague"])).sub("", name) if has_traits else name, rules):
        return False
    says_nothing = is_harmless(ability.text, rules) and not re.search("[1-9]", ability.text)
    return not is_headed or (not says_nothing and (_has("combat", text, rules) or _has("rules", text, rules)))


def _beyond(traits: list[Found], ability: Ability, rules: Rules) -> list[str]:
    """What else a passage says, beside the traits that are played for it."""
    if all(each.claimed for each in traits):
        rest = plain(str(ability))
        for claimed in (one for each in traits for one in each.claimed):
            rest = rest.replace(claimed, "")
        return [str(ability)] if _has("rules", rest, rules) else []
    others = (one for one in ability.sentences[1:] if not any(each.accounts_for(one) for each in traits))
    return [each for each in others if _has("rules", each, rules)]
