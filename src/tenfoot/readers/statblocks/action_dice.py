"""DCC's action dice, as in `Act 2d20`, which say how many attacks a monster makes in a round."""

import re
from collections.abc import Mapping
from dataclasses import replace

from tenfoot.readers.statblocks.statblock import MOST_ATTACKS, PrintedAttack
from tenfoot.readers.statblocks.values import Notes
from tenfoot.words import key, quoted

_LABELS = (key("act"), key("action dice"))
_DICE = re.compile(r"(\d{0,3})d\d+", re.I)
_SUM_OF_DICE = re.compile(rf"{_DICE.pattern}(?: ?[+/] ?{_DICE.pattern})*", re.I)


def one_for_each_action_die(
    attacks: list[PrintedAttack], other: Mapping[str, str], notes: Notes
) -> list[PrintedAttack]:
    """The attacks, made often enough to use every action die. `other` has the block's remaining fields, by label."""
    printed = next((value for label, value in other.items() if key(label) in _LABELS), "")
    dice = _SUM_OF_DICE.match(printed)
    if not dice:
        return attacks
    actions = min(sum(int(count or 1) for count in _DICE.findall(dice[0])), MOST_ATTACKS)
    filled = [attack for choice in _choices(attacks) for attack in _filled(choice, actions)]
    if filled != attacks:
        notes.assumed.append(f"Its action dice are {quoted(printed)}, so it makes {actions} attacks a round.")
    return filled


def _choices(attacks: list[PrintedAttack]) -> list[list[PrintedAttack]]:
    """The attacks in groups, with a new group at each "or"."""
    choices: list[list[PrintedAttack]] = []
    for attack in attacks:
        if attack.alternative or not choices:
            choices.append([])
        choices[-1].append(attack)
    return choices


def _filled(choice: list[PrintedAttack], actions: int) -> list[PrintedAttack]:
    """The group, with its first attack repeated for the actions that are left over."""
    first, *rest = choice
    counts = [each.count for each in choice if isinstance(each.count, int)]
    if len(counts) < len(choice) or not first.damage or sum(counts) >= actions:
        return choice
    return [replace(first, count=counts[0] + actions - sum(counts)), *rest]
