"""Splits a monster's text into passages, one for each ability."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tenfoot.rulebook.source import schema

_BRIEF = 4  # words, up to which a phrase is a name for an ability rather than prose about it
_LONGEST = 2000
_ITEMS = re.compile(r"(?:\([^()]{0,300}\)|[^;,+(])++|\(")
# A plus joins the items of a rider, unless it is the sign of a bonus: "+2 to save", "+1 weapon to hit".
_SIGN = re.compile(r"\+(?= ?\d+ (?:to )?sav)|(?<![\w)])\+(?=\d+\b(?!-))")
_GOES_ON = re.compile(r"(?:save|and|or|but|except|dc)\b|-?\d|＋ ?\d+(?:\Z| (?:\w+ ){0,2}sav)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!\bft\.)(?<!\be\.g\.)(?<!\bi\.e\.)\s+(?=[A-Z\"“(])")
LEAD_IN = re.compile(r"[•\s]*([A-Z][\w'’/+ -]{1,40}?) ?(\([^()]{0,60}\))?(?::|\.(?= [A-Z]))\s+(?=\S)")
_ABILITY_LABELS = re.compile(r"immun|resist|abilit|defen[cs]e|spell|trait|power|tactic", re.IGNORECASE)

_DICE = r"\d+d\d+(?: ?(?:[-+−–]|plus) ?[\dd]{1,5}){0,3}"
# Its groups are the dice after an average, or else a bare amount; and then words such as "fire damage".
HARM = re.compile(rf"(?:\d+ \(({_DICE})\)|({_DICE}|\d+)) ([^.,\d]{{0,50}}?damage)")
# An attack that is printed as a paragraph opens with its numbers. What follows them is an ability.
ATTACK_NUMBERS = re.compile(
    r"(?P<mode>Melee|Ranged)[\w ]{0,24} Attack(?: Roll)?: ?(?P<bonus>[-+−–]\d+).{0,250}?\bHit: "
    rf"(?P<harm>{HARM.pattern}(?:,? (?:plus|and) {HARM.pattern})*)?[,. ]*(?:and )?"
)

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


class Ability(NamedTuple):
    """One passage about a monster: its `text`, its `name` if it has one, and any `attack` that it is printed with.

    It `is_apart` if the attacks have paragraphs of their own and this is not one of them.
    """

    name: str
    text: str
    attack: str | None = None
    is_prose: bool = False
    is_apart: bool = False

    @property
    def sentences(self) -> list[str]:
        return _SENTENCE_END.split(self.text)

    def __str__(self) -> str:
        return f"{self.name}: {self.text}" if self.name and not self.text.startswith(self.name) else self.text


def abilities_of(monster: schema.Monster) -> list[Ability]:
    return list(_abilities(monster))


def in_rider_of(attack: schema.MonsterAttack) -> list[Ability]:
    return [Ability(_name_in(each), each, attack.name) for each in _items(attack.rider or "")]


def name_at(place: int, name: str) -> str:
    """What to call one of several attacks with this name, counting from 0: "bite", "second bite" and so on."""
    if place == 0:
        return name
    return f"{ORDINALS[place]} {name}" if place < len(ORDINALS) else f"{name} {place + 1}"


def _abilities(monster: schema.Monster) -> Iterator[Ability]:
    paragraphs = list(_paragraphs(monster))
    for attack in monster.attacks:
        if all(each.attack != attack.name for each in paragraphs):
            yield Ability(attack.name, attack.name, attack.name)
        yield from in_rider_of(attack)
    yield from (Ability(_name_in(each), each) for each in _items(monster.special))
    for label, text in monster.other.items():
        if label == "Not read":
            yield from (Ability("", each) for each in re.findall(r'"([^"]{1,300})"', text))
        elif re.match(r"(?i)(?:damage |condition )?immun", label):
            yield Ability("", f"immune to {text.replace(';', ',')}")
        elif _ABILITY_LABELS.search(label) or len(text.split()) > 2:
            yield Ability(label, text[:_LONGEST], is_prose=not _ABILITY_LABELS.search(label))
    has_attacks = any(each.attack for each in paragraphs)
    yield from (each._replace(is_apart=has_attacks and not each.attack) for each in paragraphs if each.text)


def _paragraphs(monster: schema.Monster) -> Iterator[Ability]:
    """The passages of its description. A second paragraph on a Bite is about its "second Bite", if it has one."""
    names, so_far = {each.name for each in monster.attacks}, Counter[str]()
    for paragraph in monster.about.split("\n"):
        for ability in _in_paragraph(paragraph, monster):
            own_name = ability.attack and name_at(so_far[ability.attack], ability.attack)
            so_far[ability.attack or ""] += 1
            yield ability._replace(attack=own_name) if own_name in names else ability


def _in_paragraph(text: str, monster: schema.Monster) -> list[Ability]:
    lead = LEAD_IN.match(text)
    if not lead or len(lead[1].split()) > _BRIEF + 1:
        return [Ability("", each[:_LONGEST], is_prose=True) for each in _SENTENCE_END.split(text)]
    numbers = ATTACK_NUMBERS.match(text, lead.end())
    said = f"{lead[2] or ''} {text[(numbers or lead).end() :]}".strip()[:_LONGEST]
    is_attack = numbers and any(each.name == lead[1] for each in monster.attacks)
    return [Ability("", said, lead[1]) if is_attack else Ability(lead[1], said)]


def _items(text: str) -> list[str]:
    """Splits a list of abilities, keeping a continuation such as "save for half" with the item before it."""
    items: list[str] = []
    for item in filter(None, map(str.strip, _ITEMS.findall(_SIGN.sub("＋", text)))):
        goes_on = _GOES_ON.match(item) or (
            items and re.search(r"(?i)immun|only", items[-1]) and _is_a_bare_noun(item) and f", {item}" in text
        )
        items.append(f"{items.pop()}, {item}" if items and goes_on else item)
    return [each.replace("＋", "+") for each in items]


def _is_a_bare_noun(item: str) -> bool:
    """Whether a list item is a short noun phrase, such as "cold" or "normal weapons" but not "turns invisible"."""
    return len(words := item.split()) <= 3 and not (len(words) > 1 and re.fullmatch(r"\w+[^su]s|can", words[0]))


def _name_in(item: str) -> str:
    words = re.sub(r"\(.*|[,:].*", "", item).strip()
    return words if len(words.split()) <= _BRIEF else ""
