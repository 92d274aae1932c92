"""Games that print no armour class. Each block is rewritten with one, by a ruling that it then states."""

import re

from tenfoot.readers.statblocks.scores import with_scores_apart

# The label of the ruling, which is in brackets so that no word of it is taken for another.
RULING = "Ruling"

# Cairn and Into the Odd: "4 HP, 1 Armor, 8 STR, 12 DEX, 9 WIL, spear (d6)", with each number before or after its label.
_STATISTIC = re.compile(r"(?:(\d{1,3}) ?)?(hp|armou?r|str|dex|wil|cha)(?::? ?(\d{1,3}))?(?: \([^()]*\))?\.?", re.I)
_ODD_LINE = re.compile(
    r"(?im)^(?=[^\n]{0,200}?\d ?hp\b|[^\n]{0,200}?\bhp:? ?\d)(?=[^\n]{0,200}?\b(?:wil|str)\b)[^\n]{1,600}$"
)
_NUMBER_FIRST = re.compile(r"\([^()]*\)|\b(\d{1,3} ?(?:hp|armou?r|str|dex|wil|cha))\b(?: \([^()]*\))?", re.I)
_OTHER_GAMES = re.compile(r"\b(?:a?ac|hd|hit dice|class|con|wis|lv)\b", re.I)
_PART = re.compile(r"(?:\([^()]*\)|[^,;.(])+|\(")
# The Black Hack's damage for each number of hit dice.
_DAMAGE_BY_HIT_DICE = ("1d4", "1d6", "2d4", "1d10", "1d12", "1d6+1d8", "2d8", "3d6", "2d10", "1d10+1d12")
_ATTACKS = re.compile(r"(?:\d* ?[a-z][a-z ]{1,30}\(\d*d?\d[^()]{0,40}\)(?:\s*(?:[+,&]|and|or)\s*)?)+", re.I)


def with_labels(text: str) -> str:
    return with_scores_apart(_ODD_LINE.sub(_labelled, text))


def _labelled(line: re.Match[str]) -> str:
    name, colon, rest = line[0].partition(": ")
    if not colon or re.search(r"\d|\b(?:hp|str)$", name, re.I):
        name, rest = "", line[0]
    numbers, attacks, others = {}, list[str](), list[str]()
    if re.match(r"\d+ ?hp\b", rest, re.I):
        rest = _NUMBER_FIRST.sub(lambda found: f",{found[0]}," if found[1] else found[0], rest)
    for part in map(str.strip, _PART.findall(rest)):
        if (found := _STATISTIC.fullmatch(part)) and (found[1] or found[3]):
            numbers[found[2].upper().replace("OUR", "OR")] = int(found[1] or found[3])
        else:
            (attacks if re.search(r"\bd\d", part) else others).append(part)
    if _OTHER_GAMES.search(rest) or not ({"HP", "STR"} <= numbers.keys() or {"HP", "WIL"} <= numbers.keys()):
        return line[0]
    armour, hp = numbers.pop("ARMOR", 0), numbers.pop("HP")
    # Two dice with a plus between are rolled together, and the higher counts.
    attack = re.sub(r"\b(d\d+) ?\+ ?\1\b", r"\1, the higher of two", " or ".join(attacks))
    fields = [
        f"Ascending AC {10 + 2 * armour}; hp {hp}; Attacks: {attack or 'none'}",
        *(f"{score}: {value}" for score, value in numbers.items()),
        *([f"Special: {', '.join(filter(None, others))}"] if any(others) else []),
        f"{RULING}: (its game has no AC, so it has AC {10 + 2 * armour}, which is 10 and 2 for each point of armour)",
    ]
    return f"{name}{': ' if name else ''}{'; '.join(fields)}."


def without_armour(name: str, hit_dice: str, actions: str) -> str:
    """Rewrites a monster of The Black Hack, which has only hit dice and actions, as a labelled block with an AC."""
    count = int(number[0]) if (number := re.match(r"\d+", hit_dice)) else 1
    usual = _DAMAGE_BY_HIT_DICE[min(max(count, 1), len(_DAMAGE_BY_HIT_DICE)) - 1]
    printed = _ATTACKS.match(actions)
    special = actions[printed.end() if printed else 0 :].strip(" ,.;-–")
    ruling = f"its game has no AC, so it has AC {9 + max(count, 1)}, which is 9 more than its hit dice"
    fields = [
        f"###### {name}\nAscending AC: {9 + max(count, 1)}\nHD: {hit_dice}",
        f"Attacks: {printed[0].strip(' ,+&') if printed else f'1 attack ({usual})'}",
        *([f"Special: {special}"] if special else []),
        f"{RULING}: ({ruling}{'' if printed else ', and the usual damage for those'})",
    ]
    return "\n".join(fields)
