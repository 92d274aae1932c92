"""Pairs attacks with damage that is listed apart from them: "2 claws/1 bite" and "1-3/1-3/1-6"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tenfoot.bestiary.reading.damage import Damage, leading_damage, rider
from tenfoot.bestiary.reading.values import NOTHING, Notes
from tenfoot.bestiary.statblock import Attack

_HARMLESS = re.compile(r"\b(?:gaze|spells?|special|breath|magic|web|song|charm|fear|poison|possession|see)\b", re.I)
_EVERY_ROUND = re.compile(r"(?:/ ?|per )(?:round|rd|turn)", re.I)
_BY_WEAPON = re.compile(r"(?:or )?(?:by|as|per) weapon", re.I)
_NAME = re.compile(r"\(?(?!(?:or|by|as|per) )[a-z]+(?: [a-z]+)?\)? ?", re.I)
_FILLER = {"by", "or", "and", "per", "the", "each", "giant", "plu", "see", "below"}


def deals_no_damage(attack: Attack) -> bool:
    """Whether it is the kind of attack that books list with no dice."""
    return bool(_HARMLESS.search(attack.name or ""))


def pair(attacks: list[Attack], damages: list[Damage], notes: Notes) -> list[Attack]:
    """Damage goes to the attack that it names, and otherwise in order."""
    if not attacks:
        return _merged(_attacks_from(damages))
    waiting = _without_riders([part for damage in damages for part in _parted(damage, attacks)], attacks)
    paired: list[Attack] = []
    last: Damage | None = None
    for place, attack in enumerate(attacks):
        later = attacks[place + 1 :]
        if attack.damage:
            paired.append(attack)
            continue
        if paired and not attack.alternative:
            while waiting and waiting[0].alternative and not _is_named(waiting[0], attacks[place:]):
                _add_leftover(paired, waiting.pop(0), notes)
        taken = _take(attack, later, waiting)
        if not taken and last and last.each and not deals_no_damage(attack):
            taken = [last]
        twin = next((each for each in paired if each.name and each.name == attack.name), None)
        if twin and not taken:
            attack = replace(attack, damage=twin.damage, rider=twin.rider)
        paired += _dealt(attack, taken, notes)
        last = taken[-1] if taken else last
    for damage in waiting:
        _add_leftover(paired, damage, notes)
    return _merged(paired)


def _stems(text: str | None) -> set[str]:
    words = re.findall(r"[a-z]{2,}", (text or "").lower())
    return {re.sub(r"ves$", "f", word).removesuffix("s") for word in words} - _FILLER


def _is_named(damage: Damage, attacks: Sequence[Attack]) -> bool:
    """Whether the damage says which of these attacks it is for. A name after a "+" is a rider's."""
    name = _stems(re.split(r"\+|\bplus\b", damage.words)[0])
    return any(name & _stems(attack.name) for attack in attacks)


def _parted(damage: Damage, attacks: list[Attack]) -> list[Damage]:
    """Makes two entries of "1d8 + 2d8 hug", if the hug is listed as an attack."""
    words, _, added = damage.words.partition("+")
    second = leading_damage(added.strip())
    if second and _is_named(second, attacks[1:]):
        return [replace(damage, words=words.strip()), second]
    return [damage]


def _without_riders(damages: list[Damage], attacks: list[Attack]) -> list[Damage]:
    """The list, with the "poison" of "1d4, poison" folded into the damage before it."""
    match damages:
        case [Damage(dice=None) as first, second, *rest] if _BY_WEAPON.match(first.words) and second.alternative:
            if len(attacks) < 2 and second.dice:
                damages = [replace(second, words=f"{second.words} or {first.words}".strip(), joint=""), *rest]
    kept: list[Damage] = []
    has_spare = len(damages) > len(attacks)
    for damage in damages:
        is_remark = not damage.dice and damage.joint in (",", "and", "&", ";", ",and")
        if kept and is_remark and has_spare and not _is_named(damage, attacks):
            kept[-1] = replace(kept[-1], words=f"{kept[-1].words} + {damage.words}".strip())
        else:
            kept.append(damage)
    return kept


def _take(attack: Attack, later: list[Attack], waiting: list[Damage]) -> list[Damage]:
    """Removes this attack's damage from the list: one entry, or one for each time that it strikes."""
    named = [place for place, each in enumerate(waiting) if _is_named(each, [attack])]
    free = [place for place, each in enumerate(waiting) if not _is_named(each, later)]
    needy = [each for each in later if not deals_no_damage(each) and not each.damage]
    # "1d6 or by weapon" names a weapon, but the 1d6 is what the weapon does.
    if named and (waiting[named[0]].dice or not free or free[0] >= named[0]):
        place = named[0]
    elif free and not (deals_no_damage(attack) and waiting[free[0]].dice and len(free) <= len(needy)):
        place = free[0]
    else:
        return []
    taken = [waiting.pop(place)]
    strikes = attack.count if isinstance(attack.count, int) else 1
    needy_before_or = [each for each in takewhile(lambda each: not each.alternative, later) if each in needy]
    while sum(each.times for each in taken) < strikes:
        before_or = list(takewhile(lambda each: not each.alternative, waiting[place:]))
        if len(before_or) <= len(needy_before_or) or _is_named(before_or[0], later):
            break
        if len(waiting) <= len(needy) and before_or[0].dice != taken[0].dice:
            break
        taken.append(waiting.pop(place))
    return taken


def _dealt(attack: Attack, damages: list[Damage], notes: Notes) -> list[Attack]:
    if not damages:
        return [attack]
    if len(damages) == 1:
        [damage] = damages
        return [replace(_armed(attack, damage), count=attack.count if damage.times == 1 else damage.times)]
    counts = [damage.times for damage in damages]
    if isinstance(attack.count, int) and attack.count > sum(counts):
        counts[0] += attack.count - sum(counts)
        notes.assumed.append(
            f"There are {attack.count} attacks but {len(damages)} kinds of damage, "
            f"so the first is taken {counts[0]} times."
        )
    return [
        replace(_armed(attack, damage), count=count, alternative=attack.alternative and not place)
        for place, (damage, count) in enumerate(zip(damages, counts, strict=True))
    ]


def _armed(attack: Attack, damage: Damage) -> Attack:
    name = attack.name
    words = damage.words if _BY_WEAPON.match(damage.words) else damage.words.removesuffix(f" {name}")
    first, plus, rest = re.sub(r"\bplus\b", "+", words, count=1).partition("+")
    is_by_weapon = _BY_WEAPON.match(words)
    if _is_named(damage, [attack]) and not is_by_weapon and len(first.split()) <= 3:
        words = plus + rest
    elif not name and damage.dice and _NAME.fullmatch(first) and not _HARMLESS.search(first):
        name, words = first.strip("() "), plus + rest
    return replace(
        attack,
        name=name,
        damage=damage.dice,
        rider=rider("" if NOTHING.fullmatch(words) else words, attack.rider),
    )


def _add_leftover(attacks: list[Attack], damage: Damage, notes: Notes) -> None:
    """Damage with no attack of its own is a rider, or another way to use the attack before it."""
    last = attacks[-1]
    if damage.dice and _EVERY_ROUND.match(damage.words):
        damage = replace(damage, dice=None, words=f"{damage.dice} {damage.words}".replace(" /", "/"))
    if not damage.dice:
        attacks[-1] = replace(
            last, rider=rider(last.rider, f"or {damage.words}" if damage.alternative else damage.words)
        )
        return
    carries_on = last.alternative and not damage.alternative and not last.name
    if not (damage.alternative or carries_on):
        notes.assumed.append(f"The damage {damage.dice} has no attack of its own, so it is taken as an alternative.")
    name = last.name if not damage.words or damage.words.startswith("+") else None
    attacks.append(_armed(Attack(name, damage.times, last.bonus, alternative=not carries_on), damage))


def _attacks_from(damages: list[Damage]) -> list[Attack]:
    """The attacks of a block that gives only its damage."""
    attacks: list[Attack] = []
    for damage in _without_riders(damages, []):
        if attacks and not damage.dice and damage.alternative:
            _add_leftover(attacks, damage, Notes())
        else:
            attacks.append(_armed(Attack(count=damage.times, alternative=damage.alternative), damage))
    return attacks


def _merged(attacks: list[Attack]) -> list[Attack]:
    """Two claws in a row are one attack with a count of 2."""
    merged: list[Attack] = []
    for attack in attacks:
        last = merged[-1] if merged else None
        is_repeat = last and replace(last, count=attack.count, alternative=False) == attack
        if last and is_repeat and isinstance(last.count, int) and isinstance(attack.count, int):
            merged[-1] = replace(last, count=last.count + attack.count)
        else:
            merged.append(attack)
    return merged
