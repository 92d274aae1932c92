"""Gives a monster that was read the traits that its words call for."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import Any

from tenfoot.readers.abilities.finding_traits import Found, find_traits
from tenfoot.readers.statblocks.attack_names import without_ordinal
from tenfoot.readers.statblocks.statblock import PrintedAttack
from tenfoot.rulebook.monsters.trait_words import is_printed_in
from tenfoot.rulebook.monsters.traits import BY_HIT
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.words import key

Fields = dict[str, Any]

_LEADING_DICE = re.compile(r"\(?(\d+d\d+)", re.I)


def with_traits(fields: Fields, rules: Rules, only: Container[str] | None = None) -> tuple[Fields, list[Found]]:
    """Returns a [monster] section's keys with the traits that its text describes added, and those traits.

    `only` limits the search to the traits with these keys.
    """
    section = schema.Monster.model_validate(fields)
    found = [each for each in find_traits(section, rules) if only is None or key(each.trait.name) in only]
    uses = section.with_ + [
        {"trait": each.trait.name} | ({"attack": each.attack} if each.attack else {}) | each.given for each in found
    ]
    sizes = {"sizes": [_arranged(each, found) for each in fields["sizes"]]} if "sizes" in fields else {}
    return _arranged(fields, found) | sizes | ({"with": uses} if uses else {}), found


def _arranged(fields: Fields, found: list[Found]) -> Fields:
    """The keys with the usual attacks first, and without attacks that a trait plays, such as a breath or a gaze."""
    attacks = _routine_first(fields.get("attacks", []))
    own = {source.attack for each in found if each.attack is None for source in each.sources}
    own -= {each.attack for each in found}
    others = [each for each in attacks if each.get("name", "attack") not in own]
    if any("damage" in each for each in others):
        attacks = [each for each in attacks if each in others or ("damage" in each and not _is_named(each, found))]
    return fields | ({"attacks": attacks} if attacks else {})


def _is_named(attack: Fields, found: list[Found]) -> bool:
    sources = (source for each in found if each.attack is None for source in each.sources)
    return any(source.text == source.attack == attack.get("name") for source in sources)


def _routine_first(attacks: list[Fields]) -> list[Fields]:
    """Moves the attacks made every round ahead of the alternatives, as the tail in "2 claws, bite or breath, tail".

    Nothing moves if the "or" starts a whole new routine, as in "2 claws or 1 bite, 2 claws".
    """
    first_or = next((place for place, each in enumerate(attacks) if each.get("alternative")), len(attacks))
    routine, rest = attacks[:first_or], attacks[first_or:]
    names = [without_ordinal(each.get("name", "attack")) for each in routine]
    starts_afresh = any(without_ordinal(each.get("name", "attack")) in names for each in rest)
    kept = [] if starts_afresh else [each for each in rest if not each.get("alternative")]
    return routine + kept + [each for each in rest if each not in kept]


def unrolled(attacks: Sequence[PrintedAttack], found: Sequence[Found]) -> Iterator[str]:
    """A sentence for each attack that has more dice after its damage, if no trait rolls them."""
    played = [source.text for each in found for source in each.sources]
    for attack in attacks:
        dice = _LEADING_DICE.match(attack.rider or "")
        if attack.damage and dice and not any(text.startswith(dice[0]) for text in played):
            yield f"A fight rolls {attack.damage}, and not the {dice[1]} that is given with it."


def assumed(found: Found, attacks: Sequence[PrintedAttack]) -> Iterator[str]:
    """A sentence for each guess about a trait: inputs left at their defaults, and which attack sets it off."""
    unsaid = [
        each
        for name, each in found.trait.inputs.items()
        if name not in found.given and found.trait.bears_on(name, found.given) and each.default and each.default != "0"
        if each.choices or not str(each.default).isidentifier()
    ]
    if unsaid:
        taken = found.trait.in_words(found.attack, found.given)
        yield f"The text does not say all about its {found.trait.name}, so the rest is as usual. {taken}"
    is_by_hit = found.trait.follows_a_hit and found.given.get(BY_HIT, True)
    sharing = [each for each in attacks if found.attack in (None, each.name or "attack")]
    is_clear = len(sharing) < 2 or (found.attack and any(is_printed_in(each.rider, found.trait) for each in sharing))
    if is_by_hit and not is_clear and not found.given.get(found.trait.section.own_if):
        yield f"It is not clear which attack sets off its {found.trait.name}, so each of them does."
