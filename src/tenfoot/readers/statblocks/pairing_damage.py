"""Pairs attacks with damage that is listed apart from them: "2 claws/1 bite" and "1-3/1-3/1-6"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tenfoot.readers.statblocks.damage import DICE, Damage, leading_damage, rider
from tenfoot.readers.statblocks.statblock import PrintedAttack
from tenfoot.readers.statblocks.values import BRACKETS, NOTHING, Notes

_HARMLESS = re.compile(r"\b(?:gaze|spells?|special|breath|magic|web|song|charm|fear|poison|possession|see)\b", re.I)
_EVERY_ROUND = re.compile(r"(?:/ ?|per )(?:round|rd|turn)", re.I)
_BY_WEAPON = re.compile(r"(?:or )?(?:by|as|per) weapon", re.I)
_NAME = re.compile(r"\(?(?!(?:or|by|as|per) )[a-z]+(?: [a-z]+)?\)? ?", re.I)
_MORE_DICE = re.compile(rf"{BRACKETS}|(?P<dice>\b{DICE})", re.I)
_FILLER = {"round", "if", "to", "of", "on", "by", "or", "and", "per", "the", "each", "giant", "plu", "see", "below"}


def deals_no_damage(attack: PrintedAttack) -> bool:
    """Whether it is the kind of attack that books list with no dice."""
    return bool(_HARMLESS.search(attack.name or ""))


def pair(attacks: list[PrintedAttack], damages: list[Damage], notes: Notes) -> list[PrintedAttack]:
    """The attacks with their damage filled in. Damage goes to the attack that it names, and otherwise in order."""
    if not attacks:
        return _merged(_attacks_from(damages))
    waiting = _without_riders([part for damage in damages for part in _parted(damage, attacks)], attacks)
    if len(attacks) == 1 and waiting[-1].joint == ",or" and all(each.dice for each in waiting):
        waiting[1:] = [replace(each, joint="or") for each in waiting[1:]]  # "1d4, 1d6, or 1d8" is a choice.
    waiting = _with_owners(waiting, attacks)
    extras = [each for each in waiting[1:] if _is_extra(each, waiting, attacks)]
    waiting = [each for each in waiting if each not in extras]
    spent: list[Damage] = []
    paired: list[PrintedAttack] = []
    for place, attack in enumerate(attacks):
        later = attacks[place + 1 :]
        if attack.damage:
            paired.append(attack)
            continue
        if paired and not attack.alternative:
            while waiting and waiting[0].alternative and not _is_named(waiting[0], attacks[place:]):
                _add_leftover(paired, waiting.pop(0), notes)
        taken = _take(attack, later, waiting)
        if spent and taken and _shares_dice(attack, taken[0], spent[-1]):
            notes.assumed.append(f"The {attack.name} is taken to do {spent[-1].dice}, like the attack before it.")
            taken = [replace(taken[0], dice=spent[-1].dice)]
        if not taken and spent and spent[-1].each and not deals_no_damage(attack):
            taken = spent[-1:]
        taken = taken or [each for each in spent if _is_named(each, [attack])][:1]
        twin = next((each for each in paired if each.name and each.name == attack.name), None)
        if twin and not taken:
            attack = replace(attack, damage=twin.damage, rider=twin.rider)
        paired += _attacks_dealing(attack, taken, notes)
        spent += taken
    for damage in waiting + extras:
        _add_leftover(paired, damage, notes)
    return _merged(paired)


def _shares_dice(attack: PrintedAttack, damage: Damage, before: Damage) -> bool:
    """Whether the attack shares the dice of the damage `before`, as the beak does in "1d6 talon or beak"."""
    is_only_name = not damage.dice and damage.joint == "or" and damage.words == attack.name
    return (
        is_only_name
        and bool(before.dice and before.owners)
        and not (deals_no_damage(attack) or _BY_WEAPON.match(damage.words))
    )


def _stems(text: str | None) -> list[str]:
    """The words, cut so that "hooves" is "hoof" and "stinger" is "sting"."""
    words = re.findall(r"[a-z]{2,}", (text or "").lower())
    stems = (re.sub(r"(?<=\w{3})(?:ers?|es?|s)$", "", re.sub(r"ves$", "f", word)) for word in words)
    return [stem for stem in stems if stem not in _FILLER]


def _subject(damage: Damage) -> str:
    """The words that could name an attack. Those after a "+" are a rider's."""
    return re.split(r"\+|\bplus\b|(?<=\w{3}) by\b", damage.words)[0]


def _with_owners(damages: list[Damage], attacks: list[PrintedAttack]) -> list[Damage]:
    """The damages, each with the names of the attacks that it is for.

    A remark such as "double claw damage" gets none if the claw has dice of its own.
    """
    rolled = {name for damage in damages if damage.dice for name in _owners(damage, attacks)}
    owned = []
    for damage in damages:
        owners = _owners(damage, attacks)
        is_remark = not damage.dice and not _BY_WEAPON.match(damage.words) and rolled.issuperset(owners)
        owned.append(damage if is_remark else replace(damage, owners=owners))
    return owned


def _is_extra(damage: Damage, damages: list[Damage], attacks: list[PrintedAttack]) -> bool:
    """Whether the damage is for an attack's rider and not the attack itself, as for the hug of "2 claws + hug"."""
    place = _carrier(damage, attacks) if damage.dice and not damage.owners else None
    return place is not None and (
        len(damages) > len(attacks) or any(_is_named(each, [attacks[place]]) for each in damages)
    )


def _owners(damage: Damage, attacks: Sequence[PrintedAttack]) -> tuple[str | None, ...]:
    """The names of the attacks that the damage says it is for."""
    name = _subject(damage)
    # The last word counts most: "goat breath" is for the breath, and not for the goat horns.
    for stems in (_stems(re.sub(BRACKETS, "", name))[-1:], _stems(name)):
        if owners := tuple(each.name for each in attacks if set(stems) & set(_stems(each.name))):
            return owners
    return ()


def _carrier(damage: Damage, attacks: Sequence[PrintedAttack]) -> int | None:
    """The index of the attack whose rider the damage names, as "1d8 heat" does for "1 tail + heat"."""
    stems = set(_stems(_subject(damage)))
    return next((place for place, each in enumerate(attacks) if stems & set(_stems(each.rider))), None)


def _is_named(damage: Damage, attacks: Sequence[PrintedAttack]) -> bool:
    return any(attack.name in damage.owners for attack in attacks)


def _parted(damage: Damage, attacks: list[PrintedAttack]) -> list[Damage]:
    """Makes two entries of "1d8 + 2d8 hug" or "1d8 bite 2d8 hug", if the hug is listed as an attack."""
    for found in _MORE_DICE.finditer(damage.words if damage.dice else ""):
        second = leading_damage(damage.words[found.start() :]) if found["dice"] else None
        if not second or _EVERY_ROUND.match(second.words):
            continue
        [second, *rest] = _parted(second, attacks)
        if _owners(second, attacks[1:]):
            words = re.sub(r"(?:\+|\bplus)? ?$", "", damage.words[: found.start()]).strip()
            return [replace(damage, words=words), second, *rest]
        break
    return [damage]


def _without_riders(damages: list[Damage], attacks: list[PrintedAttack]) -> list[Damage]:
    """The list, with the "poison" of "1d4, poison" folded into the damage before it."""
    match damages:
        case [Damage(dice=None) as first, second, *rest] if _BY_WEAPON.match(first.words) and second.alternative:
            if len(attacks) < 2 and second.dice:
                damages = [replace(second, words=f"{second.words} or {first.words}".strip(), joint=""), *rest]
    kept: list[Damage] = []
    has_spare = len(damages) > len(attacks)
    for damage in damages:
        is_remark = not damage.dice and damage.joint in (",", "and", "&", ";", ",and")
        if kept and is_remark and has_spare and not _owners(damage, attacks):
            kept[-1] = replace(kept[-1], words=f"{kept[-1].words} + {damage.words}".strip())
        else:
            kept.append(damage)
    return kept


def _take(attack: PrintedAttack, later: list[PrintedAttack], waiting: list[Damage]) -> list[Damage]:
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
        if named and before_or[0].words and not _is_named(before_or[0], [attack]):
            break
        if len(waiting) <= len(needy) and before_or[0].dice != taken[0].dice:
            break
        taken.append(waiting.pop(place))
    return taken


def _attacks_dealing(attack: PrintedAttack, damages: list[Damage], notes: Notes) -> list[PrintedAttack]:
    if not damages:
        return [attack]
    if len(damages) == 1:
        [damage] = damages
        return [replace(_with_damage(attack, damage), count=attack.count if damage.times == 1 else damage.times)]
    counts = [damage.times for damage in damages]
    if isinstance(attack.count, int) and attack.count > sum(counts):
        counts[0] += attack.count - sum(counts)
        notes.assumed.append(
            f"There are {attack.count} attacks but {len(damages)} kinds of damage, "
            f"so the first is taken {counts[0]} times."
        )
    return [
        replace(_with_damage(attack, damage), count=count, alternative=attack.alternative and not place)
        for place, (damage, count) in enumerate(zip(damages, counts, strict=True))
    ]


def _with_damage(attack: PrintedAttack, damage: Damage) -> PrintedAttack:
    name = attack.name
    words = damage.words if _BY_WEAPON.match(damage.words) else damage.words.removesuffix(f" {name}")
    first, plus, rest = re.sub(r"\bplus\b", "+", words, count=1).partition("+")
    is_by_weapon = _BY_WEAPON.match(words)
    if _owners(damage, [attack]) and not is_by_weapon and len(first.split()) <= 3 and not re.search(r"\d", first):
        words = plus + rest
    elif not name and damage.dice and _NAME.fullmatch(first) and not _HARMLESS.search(first):
        name, words = first.strip("() "), plus + rest
    return replace(
        attack,
        name=name,
        damage=damage.dice,
        rider=rider("" if NOTHING.fullmatch(words) else words, attack.rider),
    )


def _add_leftover(attacks: list[PrintedAttack], damage: Damage, notes: Notes) -> None:
    """Adds damage that matched no attack to `attacks`, as a rider or as an alternative attack."""
    last = attacks[-1]
    if damage.dice and _EVERY_ROUND.match(damage.words) and not damage.alternative:
        words = f"{damage.dice} {damage.words}".replace(" /", "/")
        place = _carrier(damage, attacks)
        place = len(attacks) - 1 if place is None else place
        kept = attacks[place].rider or ""
        attacks[place] = replace(attacks[place], rider=rider(words, "" if kept in words else kept))
        return
    if not damage.dice:
        attacks[-1] = replace(
            last, rider=rider(last.rider, f"or {damage.words}" if damage.alternative else damage.words)
        )
        return
    carries_on = last.alternative and not damage.alternative and not last.name
    if not (damage.alternative or carries_on):
        notes.assumed.append(f"The damage {damage.dice} has no attack of its own, so it is taken as an alternative.")
    has_own_name = re.match(r"(?!per )[a-z]|\([a-z ]+\)", damage.words, re.I)
    name = None if has_own_name or deals_no_damage(last) else last.name
    attacks.append(_with_damage(PrintedAttack(name, damage.times, last.bonus, alternative=not carries_on), damage))


def _attacks_from(damages: list[Damage]) -> list[PrintedAttack]:
    """The attacks of a block that gives only its damage."""
    attacks: list[PrintedAttack] = []
    for damage in _without_riders(damages, []):
        if attacks and not damage.dice and damage.alternative:
            _add_leftover(attacks, damage, Notes())
        else:
            attacks.append(_with_damage(PrintedAttack(count=damage.times, alternative=damage.alternative), damage))
    return attacks


def _merged(attacks: list[PrintedAttack]) -> list[PrintedAttack]:
    """Merges identical attacks that follow one another, so that two claws are one attack with a count of 2."""
    merged: list[PrintedAttack] = []
    for attack in attacks:
        last = merged[-1] if merged else None
        is_repeat = last and replace(last, count=attack.count, alternative=False) == attack
        if last and is_repeat and isinstance(last.count, int) and isinstance(attack.count, int):
            merged[-1] = replace(last, count=last.count + attack.count)
        else:
            merged.append(attack)
    return merged
