"""The abilities of a monster that no rule plays."""

import re
from collections.abc import Container
from typing import NamedTuple

from tenfoot.rulebook import schema
from tenfoot.rulebook.abilities import abilities_of
from tenfoot.rulebook.phrases import pattern, plain
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.trait_words import find_traits
from tenfoot.words import key


class LeftOut(NamedTuple):
    """An ability that no rule plays. It `helps` the monster unless it is a weakness, and may matter `when_attacked`."""

    text: str
    attack: str | None
    helps: bool
    when_attacked: bool


def is_harmless(text: str, rules: Rules) -> bool:
    rest = pattern(tuple(rules.reading["harmless"])).sub("", plain(text))
    return not re.search(r"[a-z]{3}|\dd\d", re.sub(r"\band\b", "", rest))


def unplayed(monster: schema.Monster, played: Container[str], rules: Rules) -> list[LeftOut]:
    """`played` has the key of each trait that is played for the monster."""
    found, words = find_traits(monster, rules), {part: pattern(tuple(each)) for part, each in rules.reading.items()}
    left = []
    for ability in abilities_of(monster):
        traits, text = [each for each in found if ability in each.sources], plain(str(ability))
        if any(key(each.trait.name) not in played for each in traits):
            is_left = not (ability.is_prose and (monster.rules or monster.ability))
        elif traits:
            for claimed in (one for each in traits for one in each.claimed):
                text = text.replace(claimed, "")
            is_left = all(each.claimed for each in traits) and bool(words["rules"].search(text))
        elif ability.is_prose:
            is_left = not (monster.rules or monster.ability) and bool(words["rules"].search(text))
        else:
            has_lead_in = bool(ability.name) and not ability.text.startswith(ability.name)
            named = plain(ability.name) if has_lead_in else text
            is_explained = found and is_harmless(words["vague"].sub("", named), rules)
            is_lore = has_lead_in and not (words["combat"].search(text) or words["rules"].search(text))
            is_left = ability.text != ability.attack and not (is_harmless(named, rules) or is_explained or is_lore)
        if is_left:
            weakness, defence = (bool(words[part].search(text)) for part in ("weaknesses", "defences"))
            left.append(LeftOut(str(ability), ability.attack, not weakness, defence and not ability.attack))
    return left
