"""A list of attacks: `2 × claw (1d4), 1 × bite (1d8)`, `bite +3 melee (d6)`, `3 (2 hooves, antlers)`."""

import re
from dataclasses import dataclass, replace

from tenfoot.readers.statblocks.damage import DICE, RANGE, Damage, leading_damage, read_damage, rider
from tenfoot.readers.statblocks.pairing_damage import deals_no_damage, pair
from tenfoot.readers.statblocks.statblock import PrintedAttack
from tenfoot.readers.statblocks.values import (
    BRACKETS,
    NOTHING,
    NUMBER_WORDS,
    VARIABLE,
    Notes,
    leading_number,
    separator,
    split,
)
from tenfoot.words import quoted

_LIST = separator(
    r"[,;&](?! each\b)|\band/or\b|\band\b|\bor\b(?! \d\d$)"
    r"|/(?! ?(?:round|rd|turn|day)|[+-]\d)"
    # A plus mostly leads to a rider, but not in "2 claws + 1 bite" or "claw (1d4) + bite (1d6)".
    r"|(?:\+|\bplus) (?=\d+ (?:[x×] )?(?!point|level|per )[a-z])"
    rf"|(?<=\)) ?(?:\+|plus\b)(?= ?[a-z][a-z ]*\((?:{DICE}))"
    # A comma that the book left out.
    r"|(?<=\)) (?=\d+ ?[x×]? [a-z]|(?!or |and |plus )(?:[a-z]+ ){1,2}\(\d*d\d)"
)
_ROUTINE_IN_BRACKETS = re.compile(
    r"(^|\bor |, |\band )[\[(](?=\d+ ?[x×]? ?[a-z]{3})((?:[^()\[\]]|\([^()]*\))*+)[\])]", re.I
)
# Words after a comma that belong to the attack before it.
_REMARK = re.compile(
    rf"{BRACKETS}|(?:[,;]| and)(?: and| then)? "
    r"(?P<remark>see \w+$|(?:[a-z]+ ){0,3}(?:DC ?\d|sav(?:e|ing throw) (?:vs|or|against))(?:[^,;()]|\([^()]*\))*)",
    re.I,
)
_TOTAL_THEN_NAMES = re.compile(r"(\d+)(?: or \d+)*(?: attacks?)? ?\(([^()]*[a-z]{2}[^()]*)\)(.*)", re.I)
_COUNT = re.compile(
    rf"(?:up to )?(?:(?P<several>{RANGE}|\d+ or \d+)|(?P<rolled>{DICE})|(?P<number>\d+|{VARIABLE}(?= ?×))"
    rf"|(?P<word>(?a:{'|'.join(NUMBER_WORDS)})))(?: ?×| ?x(?![a-z]{{2}})|(?= |$|\()|(?<=\d)(?=[a-z]{{3}})) ?",
    re.I,
)
_TIMES = re.compile(r"(?:^| )[x×] ?(\d+)\b|^(\d+)[x×]$", re.I)
_BONUS = re.compile(
    rf"(?:^|(?<=[a-z ]))(?:at )?([+-] ?(?:\d+(?![d\d])|{VARIABLE}))(?:\+d\d+|(?:/[+-]\d+)+)?(?: to.hit)?",
    re.I,
)
_BEFORE_DAMAGE = re.compile(
    r"(?:(?P<bonus>[+-]\d+)(?: to.hit)?[,;:]? )?"
    r"(?:(?:dmg|damage|dam)[.:]? ?|(?P<weapon>(?:by |as )?weapon)(?:,| or|:)? )?",
    re.I,
)
_BARE_DAMAGE = re.compile(rf"(?:^| )(?:for |dmg |@ ?)?(?=(?:\d+ ?[x×] ?)?(?:{DICE}|{RANGE}))", re.I)
_REACH = re.compile(r"(?:close|near|far|double near|/| )+|(?:range:? )?[\d/'’′ ]+(?:['’′]|ft\.?)(?: range)?", re.I)
_DEED_DIE = re.compile(r"(?<= )\+\d*d\d+(?P<bonus>[+-]\d+)?(?= (?:melee|missile|ranged))", re.I)
_MODE = re.compile(r"\b(?:melee|ranged|missile fire|missile(?<=\d missile))\b", re.I)
_RANGED = re.compile(
    r"\b(?:ranged|missile|far|\w*(?<!el)(?<!rain)bows?|slings?|darts?|javelins?|boulders?|arrows?|thrown|hurled)\b",
    re.I,
)
# In brackets after bare damage these name the attack, as in "1d4 [claw]". Any other word there is a rider.
_WAY_OF_ATTACKING = re.compile(
    r"(?:bite|claw|talon|fist|punch|kick|slam|gore|horn|tusk|beak|tail|tentacle|sting|touch|strangle"
    r"|sword|dagger|axe|spear|club|mace|weapon)s?",
    re.I,
)
_NO_NAME = re.compile(r"attacks?|each|per round|/round|see \w+", re.I)


@dataclass
class _Entry:
    """One item of the list."""

    attack: PrintedAttack
    damages: list[Damage]
    joint: str
    is_bare: bool  # Nothing but a name, and perhaps a count.
    is_counted: bool


def read_attacks(text: str, notes: Notes, damage_apart: bool = False) -> list[PrintedAttack]:
    """The attacks listed in the text.

    With `damage_apart`, another field gives the damage, so an ambiguous number here is a count.
    """
    if NOTHING.fullmatch(text.partition(", but ")[0]) or text == "0":
        return []
    if damage_apart:
        text = re.sub(r"(?<=[a-z]{3})or (?=\d[\dd]* [a-z])", " or ", text)  # A lost line break: "1 clawor 2 darts".
    if re.fullmatch(r"[357]/2(?: .*)?", text):
        notes.chose("number of attacks", int(text[0]) // 2, text)
        return [PrintedAttack(count=int(text[0]) // 2)]
    total = _TOTAL_THEN_NAMES.fullmatch(text)
    if total and not re.search(rf"{DICE}|{RANGE}|^\d+ ?(?:hp|point|\+)", total[2], re.I):
        return _sharing(int(total[1]), read_attacks(total[2] + total[3], notes, damage_apart))
    text = re.sub(r"\b(\d+) or (\d+) ?(?=[x×] )", r"\1-\2 ", _ROUTINE_IN_BRACKETS.sub(_unbracketed, text))
    attacks: list[PrintedAttack] = []
    waiting: list[_Entry] = []
    for joint, part in _parts(text, notes):
        entry = _entry(part, joint, notes, damage_apart)
        if _is_only_damage(entry) and attacks and not (waiting or attacks[-1].damage):
            attacks[-1:] = pair(attacks[-1:], entry.damages, notes)
        elif entry.is_bare:
            waiting.append(entry)
        else:
            attacks += _with_damage(waiting, entry, notes)
            waiting = []
    return attacks + [entry.attack for entry in waiting]


def _unbracketed(routine: re.Match[str]) -> str:
    """A bracketed group of attacks without its brackets. After an "or", each attack in it becomes an alternative."""
    parts = [part for _, part in split(routine[2], _LIST)]
    return routine[1] + (" or ".join(parts) if routine[1].lower() == "or " else routine[2])


def _parts(text: str, notes: Notes) -> list[tuple[str, str]]:
    """The items of a list of attacks, each as (the separator before it, its text)."""
    text = _REMARK.sub(lambda found: f" ({found['remark']})" if found["remark"] else found[0], text)
    parts = list(split(text, _LIST))
    joints = [joint for joint, _ in parts[1:]]
    is_series = len(joints) > 1 and joints[-1] == ",or" and set(joints[:-1]) == {","}
    if is_series and not re.match(r"[2-9]", text) and not any(part[0].isdigit() for _, part in parts[1:-1]):
        notes.assumed.append(f"{quoted(text)} is taken as a choice of one attack.")
        return [parts[0], *(("or", part) for _, part in parts[1:])]
    return parts


def _is_only_damage(entry: _Entry) -> bool:
    """Whether it finishes the entry before it, as in "bite +3, 1d6 damage"."""
    return entry.joint == "," and bool(entry.damages) and entry.attack == PrintedAttack()


def _sharing(total: int, attacks: list[PrintedAttack]) -> list[PrintedAttack]:
    """The attacks of "3 (claws, bite)", where the plural takes what the others leave of the total."""
    routine = attacks[: next((place for place, each in enumerate(attacks) if each.alternative), len(attacks))]
    spare = total - sum(each.count for each in routine if isinstance(each.count, int))
    plurals = [each for each in routine if each.count == 1 and (each.name or "").lower().endswith("s")]
    takers = plurals or (routine if len(routine) == 1 and routine[0].count == 1 else [])
    if spare <= 0 or not takers:
        return attacks
    return [replace(each, count=1 + spare // len(takers)) if each in takers else each for each in attacks]


def _with_damage(waiting: list[_Entry], entry: _Entry, notes: Notes) -> list[PrintedAttack]:
    """The attacks of the `waiting` entries, which are names with no damage, and then of `entry`, whose damage they may
    share.
    """
    attack, damages = entry.attack, entry.damages
    bare = [each.attack for each in waiting]
    if not damages:
        return [*bare, attack]
    if not bare and len(damages) not in (1, attack.count) and damages[1].joint == "/":
        # One for each size of the monster, like its hit dice.
        notes.chose("damage", damages[0].dice, "/".join(str(damage.dice) for damage in damages))
        damages = damages[:1]
    if len(damages) > 1:
        return pair([*bare, attack], damages, notes)
    [attack] = pair([attack], damages, notes)
    if not bare or deals_no_damage(bare[-1]) or (waiting[-1].is_counted and entry.is_counted):
        return [*bare, attack]
    if entry.joint == "/" and attack.count == 1 and len(bare) == 1 and bare[0].name and attack.name:
        first = replace(attack, count=bare[0].count, alternative=bare[0].alternative)
        if bare[0].name.lower() == attack.name.lower():
            return [replace(first, count=2)]
        return [replace(first, name=f"{bare[0].name}/{attack.name}")]
    notes.assumed.append(
        f"The {bare[-1].name or 'first attack'} is taken to do {attack.damage}, like the attack after it."
    )
    return [
        *(each if deals_no_damage(each) else replace(each, damage=attack.damage) for each in bare),
        attack,
    ]


def _entry(text: str, joint: str, notes: Notes, damage_apart: bool) -> _Entry:
    owner = re.match(r"([a-z ]+): (?=\d+ ?[x×] ?[a-z]{2})", text, re.I)
    count, words = _count(text[owner.end() :] if owner else text, notes, damage_apart)
    is_counted = words != text
    groups = [group[1:-1].strip() for group in re.findall(BRACKETS, words)]
    words = " ".join(re.sub(BRACKETS, " ", words).split())
    if deed := _DEED_DIE.search(words):
        words = words[: deed.start()] + (deed["bonus"] or "+0") + words[deed.end() :]
        notes.chose("bonus to hit", deed["bonus"] or "+0", text)
    damages: list[Damage] = []
    if (start := _BARE_DAMAGE.search(words)) and not _led_to_by_plus(words, start.start()):
        words, damages = words[: start.start()], _damages(words[start.end() :])
    if times := _TIMES.search(words):
        count, words = int(times[1] or times[2]), words[: times.start()] + words[times.end() :]
    ranged = bool(_RANGED.search(words)) and "melee" not in words.lower()
    name, bonus, after = _name_and_bonus(words)

    remarks = [after]
    # Dice first, so that the 2 of "claws (2) (1d4)" is a count rather than flat damage.
    for group in sorted(groups, key=str.isdecimal):
        if (times := _TIMES.fullmatch(group)) or (group.isdecimal() and damages):
            count = int(times[1] or times[2]) if times else int(group)
        elif re.fullmatch(r"[+-]\d+(?: to.hit)?", group):
            bonus = leading_number(group)[0]
        elif _REACH.fullmatch(group):
            ranged = ranged or bool(re.search(r"far|range", group, re.I))
        elif damages and not name and _WAY_OF_ATTACKING.fullmatch(group):
            name = group
        elif damage_apart and re.match(r"\d+ [a-z]", group, re.I):
            remarks.append(group)
        elif not damages and (before := _BEFORE_DAMAGE.match(group)) and (damages := _damages(group[before.end() :])):
            bonus = int(before["bonus"]) if before["bonus"] else bonus
            remarks.append("or by weapon" if before["weapon"] else "")
        else:
            remarks.append(group)
    name = f"{owner[1]} {name}" if owner and name else name
    attack = PrintedAttack(name, count, bonus, None, rider(*remarks), ranged, alternative="or" in joint)
    is_bare = not (groups or damages or after) and bonus is None
    return _Entry(attack, damages, joint, is_bare, is_counted)


def _led_to_by_plus(words: str, position: int) -> bool:
    return words[:position].rstrip().endswith(("+", "plus"))


def _damages(text: str) -> list[Damage]:
    """The damage in an attack's brackets: several if they are all dice, or else one and its rider."""
    first = leading_damage(text)
    if not first:
        return []
    several = read_damage(text)
    is_list = all(each.dice for each in several) and not any(each.words for each in several[:-1])
    return several if is_list and all(each.joint in ("/", "or", ",") for each in several[1:]) else [first]


def _count(text: str, notes: Notes, damage_apart: bool) -> tuple[int | str, str]:
    found = _COUNT.match(text)
    if not found:
        return 1, text
    rest = text[found.end() :]
    if found["word"]:
        return NUMBER_WORDS.index(found["word"].lower()) + 1, rest
    if found["number"]:
        return int(found["number"]) if found["number"].isdecimal() else found["number"], rest
    is_count = damage_apart or (found[0].rstrip().endswith(("x", "X", "×")) and not rest.isdecimal())
    if not (
        is_count
        or (found["several"] and not rest)
        or re.match(rf"[a-z]+s\b|[a-z ]+\(\d|[a-z].*\+\d+ \({DICE}", rest, re.I)
    ) or rest.startswith("plus"):
        return 1, text  # It is the damage, as in "1d6 bite".
    lowest = max(1, int(next(iter(re.findall(r"^\d+", found["several"] or found["rolled"])), 1)))
    notes.chose("number of attacks", lowest, text)
    return lowest, rest


def _name_and_bonus(words: str) -> tuple[str | None, int | str | None, str]:
    """The name, the bonus to hit, and whatever follows them. The +1 of "+1 sword" is part of its name."""
    words = (
        " ".join(_MODE.sub("", words).split())
        if re.search(r"[+-] ?\w", words)
        else re.sub(r"(?i) (?:ranged|melee)$", "", words)
    )
    found = [each for each in _BONUS.finditer(words) if each.start() or each.end() == len(words) or "hit" in each[0]]
    bonus = None
    if found:
        bonus = leading_number(found[-1][1])[0]
        name, after = words[: found[-1].start()], words[found[-1].end() :]
        if not name.strip():
            name, after = after, ""
    else:
        name, after = [*re.split(r"(?<=\w) ?(?:\+| plus\b)", words, maxsplit=1), ""][:2]
    name = name.strip(" :.-").removesuffix(", each")
    return None if not name or _NO_NAME.fullmatch(name) else name, bonus, after
