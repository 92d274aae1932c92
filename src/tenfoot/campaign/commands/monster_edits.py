"""A monster that the referee has edited in a form, and the follow-on changes that make each edit take effect."""

from itertools import zip_longest
from typing import Any, TypeGuard

from pydantic import BaseModel, ConfigDict

from tenfoot.readers.statblocks.traits import Fields
from tenfoot.rulebook.monsters.printed import outdated_by
from tenfoot.text.monsters import PRINTED_LABELS


class CorrectedMonster(BaseModel):
    """A monster's edited `fields`, as the keys of a [monster] section.

    `as_read` has them before the edit, and `was` names the saved monster that was edited, if any.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    name: str
    fields: dict[str, Any]
    as_read: dict[str, Any] | None = None
    was: str | None = None
    replace: bool = False

    def settled(self, notices: list[str]) -> dict[str, Any]:
        """The fields to save, without unedited numbers that would overrule an edit. Adds `notices` about those."""
        before = self.fields if self.as_read is None else self.as_read
        changed = [name for name, value in self.fields.items() if str(value) != str(before.get(name))]
        stale = [name for name in outdated_by(changed) if name in self.fields]
        # Hit points that were typed are meant, even if they come to the average.
        dropped = [*stale, *(["hp_is_average"] if "hp" in changed or "hp" not in self.fields else [])]
        fields = {name: value for name, value in self.fields.items() if name not in dropped}
        notices += [f"{self.name}'s {PRINTED_LABELS[name]} now follows from your correction." for name in stale]
        if self.as_read is not None and _is_rows(attacks := fields.get("attacks")):
            outdated = before.get("attacks") if {"attack_bonus", "thac0"} & set(changed) else None
            fields["attacks"] = _attacks_left(attacks, outdated if _is_rows(outdated) else [])
            if _is_rows(uses := fields.get("with")) and _is_rows(earlier := before.get("attacks", [])):
                fields["with"] = _traits_left(uses, earlier, attacks)
        if "sizes" in fields and {"hit_dice", "hp", "thac0"} & set(changed):
            notices.append(f"{self.name}'s other sizes keep the numbers that were read for them.")
        if "hit_dice" in changed and "hp" in fields and "hp" not in changed and not fields.get("hp_is_average"):
            notices.append(f"{self.name} still has {fields['hp']} hit points printed. Clear that to have them rolled.")
        return fields


def _is_rows(value: object) -> TypeGuard[list[Fields]]:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _attacks_left(attacks: list[Fields], outdated: list[Fields]) -> list[Fields]:
    """The attacks that were not removed or emptied.

    One whose bonus is unchanged from `outdated` loses that bonus, so that the monster's corrected one applies.
    """
    left = []
    for attack, before in zip_longest(attacks, outdated[: len(attacks)], fillvalue=Fields()):
        gone = ["remove", *(["bonus"] if str(attack.get("bonus")) == str(before.get("bonus")) else [])]
        if not attack.get("remove") and attack.keys() & {"name", "count", "bonus", "damage"}:
            left.append({part: value for part, value in attack.items() if part not in gone})
    return left


def _traits_left(uses: list[Fields], before: list[Fields], attacks: list[Fields]) -> list[Fields]:
    """The traits that were not removed. A trait tied to an attack is renamed or removed along with the attack."""
    names = {
        old.get("name", "attack"): new.get("name", "attack") if _attacks_left([new], []) else None
        for old, new in zip(before, attacks, strict=False)
    }
    left = []
    for use in uses:
        use = use | ({"attack": names.get(use["attack"], use["attack"])} if "attack" in use else {})
        if "trait" in use and not use.get("remove") and use.get("attack", True):
            left.append({part: value for part, value in use.items() if part != "remove"})
    return left
