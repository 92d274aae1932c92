"""Fills the gaps in an adventure's short stat line from the known monster of the same name.

So its skeletons are still undead, though it does not say so.
"""

from collections.abc import Mapping
from typing import Any

from tenfoot.rulebook.monsters.monster import Monster
from tenfoot.words import key

# Numbers that follow from hit dice, such as XP and saves, are not among these.
_NATURE = ("is", "resists", "vulnerable", "immune", "harmed_only_by", "alignment")
_CONDUCT = ("morale", "movement", "attacks", "keeps")
_OWN_RULES = ("ability", "rules")
# An armour class printed either way stands for both.
_ARMOUR = ("ac_descending", "ac_ascending")


def filled_in(printed: Mapping[str, Any], namesake: Monster) -> dict[str, Any]:
    """A stat block's fields, with what it leaves out taken from the known monster of the same name."""
    known = namesake.section.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    if namesake.inputs:
        # The rest may depend on those, as on a number of heads.
        known = {name: value for name, value in known.items() if name in _NATURE}
    # Its own rules would play again an ability that is printed.
    own_rules = () if "with" in printed else _OWN_RULES
    armour = () if printed.keys() & _ARMOUR else _ARMOUR
    wanted = (*_NATURE, *_CONDUCT, *own_rules, *armour)
    borrowed = {name: known[name] for name in wanted if name in known and name not in printed}
    traits = _traits(printed.get("with", []), known.get("with", []), has_own_attacks="attacks" in printed)
    borrowed |= {"with": traits} if traits != printed.get("with", []) else {}
    if not borrowed:
        return dict(printed)
    notes = f"What its stat block leaves out is as for {namesake.name}. {namesake.section.notes}".strip()
    fields = {**printed, **borrowed, "notes": notes}
    if "attacks" in borrowed and fields.get("other") == {"Not read": "No attack was found."}:
        del fields["other"]
    return fields


def _traits(printed: list[Any], known: list[Any], *, has_own_attacks: bool) -> list[Any]:
    """Those printed, and the known ones that are not tied to an attack which has been replaced."""
    uses = ({"trait": each} if isinstance(each, str) else each for each in known)
    usual = {key(each["trait"]): each for each in uses if not (has_own_attacks and each.get("attack"))}
    own = [usual.get(key(each["trait"]), {}) | each for each in printed]
    return [*own, *(each for name, each in usual.items() if all(key(use["trait"]) != name for use in own))]
