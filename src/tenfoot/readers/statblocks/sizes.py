"""One block for several sizes of a monster: `HD 3/5/7 (13/22/31hp), Att 1 × bite (1d6/1d8/1d10)`, or `HD 5 to 12`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tenfoot.readers.statblocks.fields import PrintedField
from tenfoot.readers.statblocks.statblock import StatBlock
from tenfoot.readers.statblocks.values import BRACKETS, plain
from tenfoot.readers.statblocks.vocabulary import ARMOUR, FieldKind

MAX_SIZES = 30

_ITEM = r"[+-]?\d[\d,]*?(?:d\d+)?(?: ?[+-] ?\d+)?(?: ?\[[+-]?\d+\])?(?!\d|,\d{3})"
_BY_SIZE = ARMOUR | {
    FieldKind.HIT_DICE,
    FieldKind.HP,
    FieldKind.THAC0,
    FieldKind.ATTACK_BONUS,
    FieldKind.ATTACKS,
    FieldKind.DAMAGE,
    FieldKind.OTHER,
}


def fields_by_size(fields: list[PrintedField], block: StatBlock) -> Iterator[list[PrintedField]]:
    """The fields as they would be printed for each size alone, without those that are only for the smallest."""
    hit_dice = block.hit_dice
    if not (hit_dice and hit_dice.up_to and isinstance(hit_dice.count, int)):
        return
    written = plain(next((each.value for each in fields if each.kind in (FieldKind.HIT_DICE, FieldKind.LEVEL)), ""))
    listed = re.match(rf"{_ITEM}(?: ?(?:/|,|, or|or) ?{_ITEM})+", re.sub(BRACKETS, "", written))
    counts = range(hit_dice.count, hit_dice.up_to + 1)[: MAX_SIZES + 1]
    number = len(re.findall(_ITEM, listed[0])) if listed else len(counts)
    if not 1 < number <= MAX_SIZES:
        return
    series = re.compile(rf"(?<![\d/]){_ITEM}(?: ?(?:/|, or|,|or) ?{_ITEM}){{{number - 1}}}(?! ?/ ?\d)")
    span = re.compile(rf"\b{hit_dice.count} ?(?:-|to) ?{hit_dice.up_to}\b(?=[^)]*(?:\(|$))")
    for place in range(number):
        sized = []
        for each in fields:
            value = was = plain(each.value)
            # With several attacks, a list of damage has one for each of them.
            if each.kind in _BY_SIZE and not (each.kind is FieldKind.DAMAGE and len(block.attacks) > 1):
                value = series.sub(lambda found, place=place: re.findall(_ITEM, found[0])[place], value)  # type: ignore[misc]
            if each.kind in (FieldKind.HIT_DICE, FieldKind.ATTACKS) and not listed:
                value = span.sub(str(counts[place]), value)
            if value != was or not place or each.kind not in (FieldKind.HP, FieldKind.THAC0, FieldKind.ATTACK_BONUS):
                sized.append(replace(each, value=value))
        yield sized
