"""Damage: `d6`, `2-8`, `1d4x2`, `1d6 + poison`, and lists of them."""

import re
from dataclasses import replace

from tenfoot.dice.ranges import range_as_dice
from tenfoot.frozen import frozen
from tenfoot.readers.statblocks.values import NOTHING, VARIABLE, separator, split

DICE = r"(?:\d+|(?-i:[A-Z](?=d\d)))?(?!(?-i:\bDC\b))d(?:\d+|%|(?-i:[A-Zx])\b)"
RANGE = r"\d+(?: ?- ?| to )\d+"
_UNIT = r" ?(?:['’′\"%]|ft\b|feet|yards?|rounds?|turns?|levels?|in\b|-in|times\b)"
_RATE = r" ?/ ?(?:round|rd|turn|day|level)"
# What "+ 1" is counting when it is not damage.
_DRAIN = (
    r" (?:points? (?!of damage|damage|each)\w|levels?|energy|str|dex|con|int\b|wis|cha\b"
    r"|per\b|hp (?:per|drain))"
)
_MODIFIER = (
    rf" ?\+ ?{DICE}(?=$| ?[+-] ?\d| plus| or)"  # More dice, unless words make them a rider: "+ 1d6 fire".
    rf"|[+-]\d++(?!d\d|-\d|{_UNIT}|{_RATE})"
    rf"| ?[+-] ?\d++(?!d\d|-\d|{_UNIT}|{_RATE}|{_DRAIN}| to.hit| ?hp/)"
    rf"| ?[+-] ?{VARIABLE}"
)
_AMOUNT = re.compile(
    r"(?:(?P<times>\d+) ?[x×@] ?(?=\d|d\d))?"
    rf"(?:(?P<dice>{DICE})|(?P<range>{RANGE})(?![d\d])|(?P<flat>\d++|{VARIABLE}$))(?!\d|{_UNIT})"
    rf"(?P<modifiers>(?:{_MODIFIER})*)"
    r"(?: ?(?:hp|hit points?|points?|pts?)\b(?! (?:of )?(?:str|dex|con|int|wis|cha))\.?(?: of)?)?"
    r"(?: (?:damage|dmg)\b)?"
    r"(?: ?\(?[x×] ?(?P<times_after>\d+)\b\)?)?"
    r"(?P<each> (?:each|all)\b| ea\b\.?| per (?!round|turn|level|hd|hit d)[a-z]+)?",
    re.I,
)
_WORDS_FIRST = re.compile(rf"((?:[a-z'’-]+[:,]? ){{1,3}}?)\(?(?={DICE}|{RANGE}|\d+\)?$)", re.I)
_NOT_FLAT = re.compile(rf"{_DRAIN}|[a-z]| ?[x×] [a-z]| ?/ ?(?:day|week|turn)", re.I)
_LIST = separator(rf"(?<!\bn)(?!{_RATE})/|[,;&]|\band\b|\bor\b|(?<=\d) (?=\d+d\d)")
_NEXT_NAME = re.compile(rf"(?<=\d) (?=(?!plus|or|and|then|for)[a-z]+:? {DICE})", re.I)
_RIDER_START = re.compile(r"^(?:[\s,;:+&]|plus\b|and\b)+", re.I)
_PRODUCT = 10  # "1d4x2" is two attacks, but nothing attacks ten times for "1d6x10".


@frozen
class Damage:
    dice: str | None
    words: str = ""  # What is printed with the dice: the name of an attack, a rider, or both.
    times: int = 1
    each: bool = False
    joint: str = ""  # What parts it from the damage before.
    owners: tuple[str | None, ...] = ()  # The attacks that its words name, once they are known.

    @property
    def alternative(self) -> bool:
        return "or" in self.joint


def rider(*parts: str | None) -> str | None:
    """Joins the parts into one rider (an attack's extra effect, such as poison), dropping a leading "+" or "plus"."""
    trimmed = (_RIDER_START.sub("", part or "").strip(" ,;") for part in parts)
    return ", ".join(dict.fromkeys(re.sub(r"^\(([^()]*)\)$", r"\1", part) for part in trimmed if part)) or None


def leading_damage(text: str) -> Damage | None:
    """The damage that starts the text, with the rest of the text as its words."""
    found = _AMOUNT.match(text)
    if not found or (found["flat"] and _NOT_FLAT.match(text, found.end())):
        return None
    dice = _notation(found)
    # Some books give the range and then its dice: "2-8 (2d4)".
    words = text[found.end() :].strip().removeprefix(f"({dice})").strip()
    times = int(found["times"] or found["times_after"] or 1)
    if found["times_after"] and times >= _PRODUCT:
        dice, times = f"({dice})*{times}" if re.search("[+-]", dice) else f"{dice}*{times}", 1
    return Damage(dice, words, max(times, 1), bool(found["each"]))


def _notation(found: re.Match[str]) -> str:
    written = found["dice"] or found["flat"]
    if found["range"]:
        low, high = sorted(map(int, re.findall(r"\d+", found["range"])))
        written = range_as_dice(low, high) if low < high else str(low)
    rolled, constant = "", 0
    for sign, term in re.findall(r"([+-]?)([^+-]+)", (written + found["modifiers"]).replace(" ", "")):
        if term.isdecimal():
            constant += int(sign + term)
        elif dice := re.fullmatch(r"(.*?)[dD](.+)", term):
            rolled += f"{sign}{dice[1] or 1}d{dice[2].upper().replace('%', '100')}"
        else:
            rolled += sign + term
    if not rolled:
        return str(constant)
    return f"{rolled}{constant:+}" if constant else rolled


def read_damage(text: str) -> list[Damage]:
    """Reads a list of damage such as "1-4/1-4/2-8 or by weapon", or "1d4 claw, 1d6 bite"."""
    if NOTHING.fullmatch(text):
        return []
    if _WORDS_FIRST.match(text):
        text = _NEXT_NAME.sub(", ", text)  # As in "claw 1d4 bite 1d6".
    return [replace(_one_damage(part), joint=joint) for joint, part in split(text, _LIST)]


def _one_damage(text: str) -> Damage:
    if damage := leading_damage(text.removeprefix("(").removesuffix(")") if text[0] == "(" else text):
        return damage
    words = _WORDS_FIRST.match(text)
    if words and not re.search(r"\b(?:for|lose|drains?)\b", words[1], re.I):
        rest = text[words.end() :]
        if damage := leading_damage(rest.replace(")", "", 1) if words[0].endswith("(") else rest):
            return replace(damage, words=f"{words[1].strip(':, ')} {damage.words}".strip())
    return Damage(None, text)
