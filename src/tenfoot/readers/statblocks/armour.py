"""Reads armour class, and decides whether it is ascending or descending."""

import re
from typing import Literal

from tenfoot.readers.statblocks.fields import PrintedField
from tenfoot.readers.statblocks.values import Notes, leading_number, plain
from tenfoot.readers.statblocks.vocabulary import FieldKind, spelling_key

Convention = Literal["ascending", "descending"]
Armour = tuple[int | str | None, int | str | None]  # Descending, then ascending.

_SECOND = re.compile(r"(?P<square>\[)\s*(?:a?ac:? ?)?|(?:[(/]|or\b)\s*(?P<marked>aac:? ?)?", re.I)
_SAYS = re.compile(r"\(?(?:(?P<ascending>asc(?:ending)?|aac)|(?P<descending>desc(?:ending)?|dac))\b\.?\)?", re.I)
_WORN = {"unarmo": 10, "none": 10, "leather": 12, "chain": 14, "plate": 16}
# The two conventions of one armour class add up to 19, 20 or 21, by the game.
_SUMS = range(18, 23)
_ADVANCED_LABELS = {
    "frequency",
    "%inlair",
    "damage/attack",
    "magicresistance",
    "lairprobability",
    "sz",
    "sa",
    "sd",
}


def read_armour(text: str, fields: list[PrintedField], told: Convention | None, notes: Notes) -> Armour:
    first, rest = leading_number(text.removeprefix("["))
    if first is None:
        return _from_words(text, notes)
    if both := _both_conventions(first, rest, fields):
        armour, rest = both
        if re.search(r"\d", rest):
            notes.chose("AC", f"{armour[0]} [{armour[1]}]", text)
        return armour
    if re.search(r"\d", rest):
        notes.chose("AC", first, text)
    if says := _SAYS.match(rest):
        told = "ascending" if says["ascending"] else "descending"
    if not told:
        told, reason = _convention(first, fields)
        notes.assumed.append(f"AC {first} is taken as {told}, because {reason}.")
    return (None, first) if told == "ascending" else (first, None)


def _both_conventions(first: int | str, rest: str, fields: list[PrintedField]) -> tuple[Armour, str] | None:
    """Reads "7 [12]" and "15/6". But "5/8" and "16 (12)" are two armour classes of one kind."""
    joint = _SECOND.match(re.sub(r"^\([^\d()]*\) ?(?=\[)", "", rest))
    if not joint:
        return None
    second, rest = leading_number(joint.string[joint.end() :])
    if second is None:
        return None
    is_marked = joint["square"] or joint["marked"]
    if isinstance(first, str) or isinstance(second, str):
        return ((first, second), rest) if is_marked else None
    if not is_marked and rest[:1].isalpha():
        return None  # The likes of "18 (+3 plate)".
    low, high = sorted((first, second))
    if is_marked:
        return ((low, high) if first > 10 > second else (first, second)), rest
    is_past_descending = high > 10 or (low + high == 19 and not _descending_sign(fields))
    return ((low, high), rest) if low < 10 and low + high in _SUMS and is_past_descending else None


def _from_words(text: str, notes: Notes) -> Armour:
    worn = re.match(rf"(?:as )?({'|'.join(_WORN)})\D*$", text.lower())
    if worn:
        ascending = _WORN[worn[1]] + ("shield" in text.lower())
        notes.chose("AC", f"{19 - ascending} [{ascending}]", text)
        return 19 - ascending, ascending
    # The likes of "head 3, body 7".
    part = re.match(r"(?:[a-z]+:? ){1,2}\(?(-?\d+)(?: ?\[(\d+)\])?", text, re.I)
    if part and (part[2] or int(part[1]) != 10):
        number = int(part[1])
        notes.chose("AC" if part[2] else f"{'descending' if number < 10 else 'ascending'} AC", number, text)
        return (number, int(part[2])) if part[2] else (number, None) if number < 10 else (None, number)
    notes.cannot_read("armour class", text)
    return None, None


def _convention(armour: int | str, fields: list[PrintedField]) -> tuple[Convention, str]:
    """Guesses whether a lone armour class is ascending or descending, and gives the reason for the guess."""
    if sign := _ascending_sign(fields):
        return "ascending", sign
    base = armour if isinstance(armour, int) else int(next(iter(re.findall(r"^-?\d+", armour)), 10))
    if armour == 10 and (sign := _descending_sign(fields)):
        return "descending", sign
    return ("ascending", "it is 10 or more") if base >= 10 else ("descending", "it is below 10")


def _ascending_sign(fields: list[PrintedField]) -> str | None:
    kinds = {field.kind for field in fields}
    labels = {spelling_key(field.label.text) for field in fields}
    has_three_saves = any(field.kind is FieldKind.SAVES and "fort" in field.value.lower() for field in fields)
    rolls_to_hit = any(re.search(r"\b(?:melee|missile fire)\b", field.value, re.I) for field in fields)
    if "act" in labels or has_three_saves or (FieldKind.INITIATIVE in kinds and rolls_to_hit):
        return "the block is laid out as DCC's are"
    if FieldKind.ABILITY in kinds or ("lv" in labels and "atk" in labels and FieldKind.HIT_DICE not in kinds):
        return "the block is laid out as Shadowdark's are"
    if FieldKind.HIT_DICE not in kinds and "cha" in labels and not labels.isdisjoint(("speed", "challenge", "cr")):
        return "the block is laid out as 5e's are"
    return None


def _descending_sign(fields: list[PrintedField]) -> str | None:
    if any(field.kind is FieldKind.THAC0 for field in fields):
        return "the block gives a THAC0"
    moves_in_inches = any(
        field.kind is FieldKind.MOVEMENT and re.match(r'\d\d?["”″]', plain(field.value)) for field in fields
    )
    if moves_in_inches or any(spelling_key(field.label.text) in _ADVANCED_LABELS for field in fields):
        return "the block is laid out as AD&D's are"
    return None
