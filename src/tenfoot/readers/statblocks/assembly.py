"""Makes a stat block of its fields, by handing each value to the grammar for its kind."""

import re
from dataclasses import replace

from tenfoot.readers.statblocks.action_dice import one_for_each_action_die
from tenfoot.readers.statblocks.armour import Armour, Convention, read_armour
from tenfoot.readers.statblocks.armourless_games import RULING
from tenfoot.readers.statblocks.attacks import read_attacks
from tenfoot.readers.statblocks.damage import read_damage
from tenfoot.readers.statblocks.fields import PrintedField
from tenfoot.readers.statblocks.fifth_edition import attacks_in
from tenfoot.readers.statblocks.hit_dice import is_bracketed_average, listed_points, read_hit_dice, read_hit_points
from tenfoot.readers.statblocks.morale import read_morale
from tenfoot.readers.statblocks.names import Title, clean_name
from tenfoot.readers.statblocks.pairing_damage import pair
from tenfoot.readers.statblocks.scores import modifiers_as_scores
from tenfoot.readers.statblocks.sizes import fields_by_size
from tenfoot.readers.statblocks.statblock import MOST_ATTACKS, HitDice, PrintedAttack, StatBlock
from tenfoot.readers.statblocks.values import NOTHING, Notes, first_number, plain, separator, split, unwrapped
from tenfoot.readers.statblocks.vocabulary import ARMOUR, OFFENCE, TOUGHNESS, FieldKind
from tenfoot.rulebook.monsters.printed import experience
from tenfoot.rulebook.rules import Rules
from tenfoot.words import capital, quoted

_LIST_MARK = re.compile(r"[,;/&]|\b(?:and|or)\b|(?<=\d) (?=\d+d\d)", re.I)
_NUMERIC = (
    ARMOUR
    | TOUGHNESS
    | {FieldKind.THAC0, FieldKind.ATTACK_BONUS, FieldKind.MORALE, FieldKind.INITIATIVE, FieldKind.STEALTH}
)
_BEFORE_ATTACKS = _NUMERIC | {FieldKind.MOVEMENT, FieldKind.SAVES}
_UNLABELLED_ATTACK = re.compile(
    r"(?:, |(?<=ther|hain|late|none) )((?:\d+ ?[x×]? )?(?:[a-z]+ ){1,3}(?:\+\d+ )?\(?\d*d\d.*)", re.I
)
_ROLLED = re.compile(r"\b\d+d\d+", re.I)
_DEFENCES = re.compile(r"defen[cs]e|\Asd\Z", re.I)
_PLUS_TO_HIT = re.compile(r"(?:\A|(?<=[;,] ))(\+\d)(?= (?:or better )?to hit(?:[;,]|\Z))", re.I)
_SEMICOLON = separator(";")
_KINDS_OF_HARM = separator(r"[,;/&]|\band\b|\bor\b")


def assemble(fields: list[PrintedField], title: Title, prose: str, ac: Convention | None, rules: Rules) -> StatBlock:
    block = _one_size(fields, title, prose, ac, rules)
    sizes = [_one_size(each, title, "", ac, rules) for each in fields_by_size(fields, block)]
    if not (sizes and all(each.hit_dice for each in sizes)):
        return block
    # Use the smallest size's reading, in which lists such as 3/5/7 are no longer ambiguous.
    smallest = replace(sizes[0], hit_dice=block.hit_dice, description=prose, other=block.other)
    assumed = [*smallest.assumed, f"It has {len(sizes)} sizes. The first is fought unless you name another's hit dice."]
    return replace(smallest, assumed=assumed, sizes=[replace(each, assumed=[], unread=[]) for each in sizes])


def _one_size(
    fields: list[PrintedField],
    title: Title,
    prose: str,
    ac: Convention | None,
    rules: Rules,
) -> StatBlock:
    notes = Notes(assumed=[title.note] if title.note else [])
    printed, other = _sorted_out(fields, notes)
    values = {kind: plain(value) for kind, value in printed.items()}
    if OFFENCE.isdisjoint(values):
        values |= _unlabelled_attacks(values, notes)
    name = clean_name(printed[FieldKind.NAME])[0] if FieldKind.NAME in printed else title.name
    descending, ascending = _armour(values, fields, ac, notes)
    hit_dice, hp = _toughness(values, notes)
    about_hp = values.get(FieldKind.HP) or values.get(FieldKind.HIT_DICE, values.get(FieldKind.LEVEL, ""))
    hp_of_each = _hp_of_each(about_hp, hp)
    if remark := re.search(r"\(((?:[a-z]+,? ){3,}[a-z]+)\)", values.get(FieldKind.AC, ""), re.I):
        other["Defences"] = remark[1]
    other = modifiers_as_scores(other, notes)
    if ruling := other.pop(RULING, None):
        notes.assumed.append(f"{capital(ruling.strip('()'))}.")
    attacks = attacks_in(prose, notes, rules) if OFFENCE.isdisjoint(values) else _attacks(values, notes)
    attacks = one_for_each_action_die(attacks, other, notes)
    if not attacks and not NOTHING.fullmatch(values.get(FieldKind.ATTACKS, "?")):
        notes.unread.append("No attack was found.")
    return StatBlock(
        name=name or None,
        appearing=printed.get(FieldKind.APPEARING) or title.count,
        ac_descending=descending,
        ac_ascending=ascending,
        hit_dice=hit_dice,
        hp=hp,
        hp_of_each=hp_of_each,
        hp_is_average=not hp_of_each and is_bracketed_average(about_hp, hit_dice, hp),
        attacks=attacks,
        thac0=_whole_number("THAC0", values.get(FieldKind.THAC0), notes),
        attack_bonus=_attack_bonus(values, notes),
        movement=printed.get(FieldKind.MOVEMENT) or None,
        saves=printed.get(FieldKind.SAVES) or None,
        alignment=printed.get(FieldKind.ALIGNMENT) or None,
        morale=read_morale(values.get(FieldKind.MORALE), rules.conversion.morale, notes),
        initiative=first_number("initiative", values.get(FieldKind.INITIATIVE), notes),
        stealth=first_number("stealth", values.get(FieldKind.STEALTH), notes),
        resists=_kinds_of_harm(values.get(FieldKind.RESISTS, "")),
        vulnerable=_kinds_of_harm(values.get(FieldKind.VULNERABLE, "")),
        special=printed.get(FieldKind.SPECIAL),
        xp=experience(other),
        saving_throws=rules.conversion.saves.read(values.get(FieldKind.SAVES, "")),
        other=other,
        description=prose,
        assumed=list(dict.fromkeys(notes.assumed)),
        unread=notes.unread,
    )


def _sorted_out(fields: list[PrintedField], notes: Notes) -> tuple[dict[FieldKind, str], dict[str, str]]:
    """Splits the fields in two: the values of the kinds that are parsed, by kind, and the rest, by label."""
    printed: dict[FieldKind, str] = {}
    other: dict[str, str] = {}
    has_hit_dice = any(field.kind is FieldKind.HIT_DICE for field in fields)
    for field in fields:
        value = unwrapped(field.value)
        if field.kind in _NUMERIC and ";" in value:
            value, *extras = [part for _, part in split(value, _SEMICOLON)] or [""]
            for extra in extras:
                if labelled := re.fullmatch(r"([A-Z][A-Za-z]*):? (.+)", extra):
                    other[labelled[1]] = labelled[2]
                else:
                    notes.unread.append(f"Could not place {quoted(extra)}.")
        if field.kind is FieldKind.STRAY:
            notes.unread.append(f"Could not place {quoted(value)}.")
        elif field.kind in (FieldKind.OTHER, FieldKind.ABILITY) or (field.kind is FieldKind.LEVEL and has_hit_dice):
            other[unwrapped(field.label.text)] = value
        elif field.kind is FieldKind.MISSILES:
            if not NOTHING.fullmatch(plain(value)):
                printed[field.kind] = value
        elif field.kind is not FieldKind.SPECIAL:
            printed[field.kind] = value
        elif not NOTHING.fullmatch(plain(value)):
            value = _as_a_defence(value, notes) if _DEFENCES.search(field.label.text) else value
            printed[FieldKind.SPECIAL] = (
                f"{printed[FieldKind.SPECIAL]}; {value}" if FieldKind.SPECIAL in printed else value
            )
    return printed, other


def _as_a_defence(value: str, notes: Notes) -> str:
    """Rewrites a special defence of "+1 to hit" as "+1 weapon", so that it is not later read as an attack bonus."""
    if found := _PLUS_TO_HIT.search(value):
        notes.assumed.append(f"Among its defences, {found[1]} to hit is taken as the weapon that is needed to harm it.")
    return _PLUS_TO_HIT.sub(r"\1 weapon", value)


def _unlabelled_attacks(values: dict[FieldKind, str], notes: Notes) -> dict[FieldKind, str]:
    """Splits an unlabelled attack off the end of another value, as in "AC 14, claws 1d6, ML 7", and gives both."""
    for kind, value in values.items():
        found = _UNLABELLED_ATTACK.search(value) if kind in _BEFORE_ATTACKS else None
        if found:
            notes.assumed.append(f"{quoted(found[1])} has no label, and is taken as an attack.")
            return {kind: value[: found.start()], FieldKind.ATTACKS: found[1]}
    return {}


def _armour(values: dict[FieldKind, str], fields: list[PrintedField], told: Convention | None, notes: Notes) -> Armour:
    descending = ascending = None
    if FieldKind.DESCENDING_AC in values:
        descending, ascending = read_armour(values[FieldKind.DESCENDING_AC], fields, "descending", notes)
        told = "ascending"
    if FieldKind.ASCENDING_AC in values:
        ascending = read_armour(values[FieldKind.ASCENDING_AC], fields, "ascending", notes)[1]
        told = "descending"
    if FieldKind.AC in values:
        down, up = read_armour(values[FieldKind.AC], fields, told, notes)
        return down if descending is None else descending, up if ascending is None else ascending
    return descending, ascending


def _toughness(values: dict[FieldKind, str], notes: Notes) -> tuple[HitDice | None, int | None]:
    hit_dice = hp = None
    written = values.get(FieldKind.HIT_DICE, values.get(FieldKind.LEVEL))
    if written is not None:
        hit_dice, hp = read_hit_dice(written, notes)
    if FieldKind.HP in values:
        rolled, points = read_hit_points(values[FieldKind.HP], notes)
        hit_dice = (hit_dice or rolled) if FieldKind.HIT_DICE in values else (rolled or hit_dice)
        hp = hp if points is None else points
    return hit_dice, hp


def _hp_of_each(text: str, first: int | None) -> list[int]:
    lists = (listed_points(text[each.start() :]) for each in re.finditer(rf"\b{first}\b", text[:200]))
    return next(filter(None, lists), [])


def _attacks(values: dict[FieldKind, str], notes: Notes) -> list[PrintedAttack]:
    written = [_spaced(values.get(kind, "")) for kind in (FieldKind.ATTACKS, FieldKind.DAMAGE)]
    if overlong := [text for text in written if len(_LIST_MARK.findall(text)) >= MOST_ATTACKS]:
        notes.cannot_read(f"attacks, as there are more than {MOST_ATTACKS}", overlong[0])
        return []
    damages = read_damage(written[1])
    attacks = read_attacks(written[0], notes, damage_apart=any(each.dice for each in damages))
    if damages:
        attacks = pair(attacks, damages, notes)
    _note_doubts(attacks, written, notes)
    missiles = [replace(each, ranged=True) for each in read_attacks(_spaced(values.get(FieldKind.MISSILES, "")), notes)]
    return attacks + [replace(each, alternative=True) if attacks else each for each in missiles]


def _spaced(text: str) -> str:
    """The value without the dashes that centre it in a table, and with the spaces that a PDF lost."""
    text = re.sub(r"^- (.+?)(?: -)?$", r"\1", text)
    return re.sub(r"(?<=[a-z]{2})(?=\d+d\d)|(?<=\bor)(?=by )", " ", text)


def _note_doubts(attacks: list[PrintedAttack], written: list[str], notes: Notes) -> None:
    """Reports the dice that were not read, and an attack that may belong to either side of an "or"."""
    for attack in attacks:
        if not attack.damage and _ROLLED.search(f"{attack.name} {attack.rider}"):
            notes.unread.append(f"The dice in {quoted(attack.rider or attack.name)} were not read as damage.")
    kept = " ".join([*(f"{each.name} {each.damage} {each.rider}" for each in attacks), *notes.assumed]).lower()
    for text in written:
        if lost := [dice for dice in _ROLLED.findall(text) if dice.lower() not in kept]:
            notes.unread.append(f"Could not place the {lost[0]} of {quoted(text)}.")
    # "Bite or breath, tail" may instead mean that the tail goes only with the breath.
    first_or = next((place for place, each in enumerate(attacks) if each.alternative), len(attacks))
    routine = {each.name for each in attacks[:first_or]}
    after = [each.name for each in attacks[first_or:] if not each.alternative and each.damage]
    if after and routine.isdisjoint(each.name for each in attacks[first_or:]):
        notes.assumed.append(
            f'The {after[0] or "last attack"} is taken as one of its usual attacks, in spite of the "or".'
        )


def _whole_number(what: str, text: str | None, notes: Notes) -> int | None:
    number = first_number(what, text, notes)
    if isinstance(number, str):
        notes.cannot_read(what, number)
        return None
    return number


def _attack_bonus(values: dict[FieldKind, str], notes: Notes) -> int | None:
    if FieldKind.ATTACK_BONUS in values:
        return _whole_number("attack bonus", values[FieldKind.ATTACK_BONUS], notes)
    beside_thac0 = re.search(r"\[ ?([+-]?\d+) ?\]|\((\+\d+)\)", values.get(FieldKind.THAC0, ""))
    found = beside_thac0 or re.search(r"\((?:AB )?(\+\d+)\)", values.get(FieldKind.HIT_DICE, ""))
    return int(found[found.lastindex or 1]) if found else None


def _kinds_of_harm(text: str) -> list[str]:
    """The kinds of damage in a list: "Fire, cold and charm spells" gives fire, cold and charm."""
    if NOTHING.fullmatch(text):
        return []
    parts = (part for _, part in split(text.lower().removeprefix("to "), _KINDS_OF_HARM))
    return list(dict.fromkeys(re.sub(r" (?:spells?|damage|attacks?|weapons?|effects?)$", "", part) for part in parts))
