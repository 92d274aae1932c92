"""The labels that stat blocks use, and how each kind of value begins."""

import re
from enum import Enum, auto
from itertools import groupby

from tenfoot.frozen import frozen
from tenfoot.readers.statblocks.values import DASHES, VARIABLE


class FieldKind(Enum):
    NAME = auto()
    APPEARING = auto()
    AC = auto()
    ASCENDING_AC = auto()
    DESCENDING_AC = auto()
    HIT_DICE = auto()
    HP = auto()
    LEVEL = auto()
    ATTACKS = auto()
    MISSILES = auto()
    DAMAGE = auto()
    THAC0 = auto()
    ATTACK_BONUS = auto()
    MOVEMENT = auto()
    SAVES = auto()
    ALIGNMENT = auto()
    MORALE = auto()
    INITIATIVE = auto()
    STEALTH = auto()
    RESISTS = auto()
    VULNERABLE = auto()
    SPECIAL = auto()
    ABILITY = auto()
    OTHER = auto()
    STRAY = auto()  # Text in the middle of a block that belongs to no label.


@frozen
class Term:
    kind: FieldKind
    value_start: re.Pattern[str]
    jargon: bool  # Prose does not use it, so it is a label even before a value that makes no sense.


SIGNED = rf"[+{re.escape(DASHES)}]\s?(?:\d|{VARIABLE})"
_NUMBER = rf"[\d½¼⅓⅛]|{SIGNED}|\.\d|<\s?\d"
_DICE = rf"{_NUMBER}|d\d"
_NEVER = "(?!)"
_ATTACK = r"\d|none\b|nil\b|(?:by )?weapon|(?:[a-z'’-]+,?\s){0,3}[a-z'’-]+\s?(?:\(\d*d?\d|\+\d|\d*d\d)"
_SAVE = (
    r"\d|fort|nm\b|normal"
    r"|(?:as )?(?:[a-z]{1,2}|fighter|cleric|thief|magic.user|dwarf|elf|halfling)[ :]{0,2}\d"
)
_ALIGNMENT = r"(?:[lnc][gne]?|law(?:ful)?|neutral(?:ity)?|chaos|chaotic|any|unaligned|good|evil)\b"

# For each kind: how its value begins, its jargon, and the labels that are also everyday words.
_LABELS: list[tuple[FieldKind, str, str, str]] = [
    (FieldKind.NAME, _NEVER, "", "name"),
    (
        FieldKind.APPEARING,
        _DICE,
        "no appearing, number appearing, # appearing, no app, # app, no enc, # enc, no encountered, "
        "number encountered, # encountered, num appearing",
        "na, appearing, number",
    ),
    (
        FieldKind.AC,
        rf"{_NUMBER}|\[\d|(?:as )?(?:leather|chain|plate|unarmou?red|none\b)",
        "ac, ac [aac], ac/aac",
        "armor class, armour class, armor, armour, defense, defence, def",
    ),
    (FieldKind.ASCENDING_AC, _NUMBER, "aac, ascending ac", "ascending armor class, ascending armour class"),
    (FieldKind.DESCENDING_AC, _NUMBER, "dac, descending ac", "descending armor class, descending armour class"),
    (FieldKind.HIT_DICE, _DICE, "hd", "hit dice, hit die"),
    (FieldKind.HP, _DICE, "", "hp, hps, hit points, htk"),
    (FieldKind.LEVEL, r"\d", "lv, lvl", "level"),
    (
        FieldKind.ATTACKS,
        _ATTACK,
        "att, atts, atk, atks, attk, # at, # att, # atk, # attacks, # of attacks, no of attacks, number of attacks",
        "no attacks, attacks, attack, attack(s), at, melee attacks, melee attack",
    ),
    (FieldKind.MISSILES, _ATTACK, "", "missile attacks, missile attack, ranged attacks"),
    (
        FieldKind.DAMAGE,
        rf"{_DICE}|(?:by|as|per) weapon|weapon|special|see below",
        "dmg, dg, damage/attack, damage/attacks, dmg/att, dam/att, damage per attack",
        "damage, dam, d",
    ),
    (FieldKind.THAC0, r"\d", "thac0, thaco, thacø, thac0 [ab]", "to hit ac 0"),
    (FieldKind.ATTACK_BONUS, _NUMBER, "bab, bhb, thb", "ab, attack bonus, atk bonus, to hit, total hit bonus"),
    (
        FieldKind.MOVEMENT,
        rf"\(?\d|(?:double |triple )?near|close|fly|swim|{VARIABLE}",
        "mv, mov, spd",
        "move, movement, movement rate, speed",
    ),
    (FieldKind.SAVES, _SAVE, "sv", "save, saves, save as, saves as, saving throw, saving throws, st"),
    (FieldKind.ALIGNMENT, _ALIGNMENT, "align", "al, alignment"),
    (FieldKind.MORALE, r"\d|[a-z]+ \(\d", "ml", "morale, mor"),
    (FieldKind.INITIATIVE, _NUMBER, "init", "initiative"),
    (FieldKind.STEALTH, _NUMBER, "", "stealth"),
    (
        FieldKind.RESISTS,
        _NEVER,
        "resistant to, resistance to",
        "resists, resist, resistant, resistance, resistances",
    ),
    (
        FieldKind.VULNERABLE,
        _NEVER,
        "vulnerable to, vulnerability to, weak to",
        "vulnerable, vulnerability, vulnerabilities, weakness, weaknesses",
    ),
    (
        FieldKind.SPECIAL,
        _NEVER,
        "sp, sa, sd, sq, sw",
        "special, special attack, special attacks, special defense, special defenses, special defence, "
        "special defences, special abilities, special ability, special qualities, special weaknesses",
    ),
    (FieldKind.ABILITY, SIGNED, "", "s, c, i, w, ch"),
    (
        FieldKind.OTHER,
        r"\d|[a-z]\b(?![ '’][a-z]{2})|none\b|nil\b",
        "xp, xpv, exp, cl/xp, hde/xp, hde, level/xp, level/xp value, level/x p value, challenge level/xp, "
        "xp value, x p value, tt, hc, sz, mr, crit, % in lair, treasure type, hoard class, climate/terrain, "
        "attack/defense modes, psionic ability, lair probability, damage immunities, condition immunities, "
        "damage resistances, damage vulnerabilities",
        "act, action dice, cl, challenge, challenge level, experience, experience points, treasure, hoard, size, int, "
        "intelligence, frequency, organization, organisation, activity cycle, diet, magic resistance, "
        "lair chance, loot, senses, ruling, wil, "
        "in lair, terrain, habitat, environment, languages, equipment, possessions, spells, psionics, "
        "immune, immune to, immunities, monster type, str, dex, con, wis, cha",
    ),
]


def spelling_key(label: str) -> str:
    return "".join(re.findall(r"[^\s._-]", label.lower()))


def _pattern(spelling: str) -> str:
    """Lets a label be wrapped, dotted or closed up: `no enc` is also `No. Enc` and `NoEnc`."""
    return re.escape(spelling).replace(r"\ ", r"[\s._-]{0,3}").replace("/", r"\s?/\s?")


def _any_of(spellings: list[str]) -> str:
    # Grouped by first letter, which is several times quicker to search for than one flat list.
    ordered = sorted(spellings, key=lambda spelling: (spelling[0], -len(spelling)))
    return "|".join(
        f"{re.escape(first)}(?:{'|'.join(_pattern(spelling[1:]) for spelling in group)})"
        for first, group in groupby(ordered, key=lambda spelling: spelling[0])
    )


_SPELLED = {
    spelling: Term(kind, re.compile(value_start, re.I), jargon=spellings is jargon)
    for kind, value_start, jargon, everyday in _LABELS
    for spellings in (jargon, everyday)
    for spelling in spellings.split(", ")
    if spelling
}
TERMS = {spelling_key(spelling): term for spelling, term in _SPELLED.items()}
ANY_LABEL = rf"(?<![\w#'’/])(?:{_any_of(list(_SPELLED))})(?![^\W\d]|['’]s)"

ARMOUR = frozenset({FieldKind.AC, FieldKind.ASCENDING_AC, FieldKind.DESCENDING_AC})
TOUGHNESS = frozenset({FieldKind.HIT_DICE, FieldKind.HP, FieldKind.LEVEL})
OFFENCE = frozenset({FieldKind.ATTACKS, FieldKind.MISSILES, FieldKind.DAMAGE})
