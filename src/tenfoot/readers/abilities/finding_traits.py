"""Finds the traits, such as poison or regeneration, that a monster's stat block describes in words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from tenfoot.caching import cached_on_first_argument
from tenfoot.errors import TenfootError
from tenfoot.formula.values import LIST
from tenfoot.readers.abilities.passages import Ability, abilities_of, in_rider_of
from tenfoot.rulebook.monsters.phrase_patterns import claimed_by, pattern, plain, value_in
from tenfoot.rulebook.monsters.trait_words import TraitWords
from tenfoot.rulebook.monsters.traits import BY_HIT, Trait, traits_in
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source import schema
from tenfoot.words import singular

_DENIAL = re.compile(
    r"(?:n't|\b(?:not|no|never|cannot|non|unable to|without|unlike|instead of|cure\w*|neutrali\w*|resist(?!ances)\w*))"
    r"\W+(?:\w+\W+){0,2}\Z"
)


@dataclass
class Found:
    """A trait found in a stat block, with the inputs `given` for it and the passages (`sources`) that describe it."""

    trait: Trait
    attack: str | None
    sources: list[Ability]
    given: dict[str, Any] = field(default_factory=dict)
    # For a trait that `claims` words: the words that it matched, which no other trait may then match.
    claimed: list[str] = field(default_factory=list)

    def accounts_for(self, sentence: str) -> bool:
        """Whether the sentence calls for this trait, gives one of its inputs, or says what its rules do."""
        finder, text = _finder(self.trait), plain(sentence)
        gives = any(self.given.get(name) == value for name, value in finder.inputs_in([text], self.given).items())
        return gives or bool(finder.calls("", text) or finder.plays.search(text))

    def falls_short_of(self, text: str) -> bool:
        return bool(_finder(self.trait).cannot_play.search(plain(text)))


class _Finder(TraitWords):
    """Looks for one trait in a monster's prose."""

    def calls(self, name: str, text: str, *, is_apart: bool = False) -> list[re.Match[str]]:
        """The matches of the trait's words in an ability's name and text, except where negated ("cannot", "no")."""
        # The heading of a paragraph apart from the attacks can mislead: "Constrict" may describe only a grapple.
        title = "" if is_apart and self.trait.follows_a_hit else name
        searches = ((self.words, self.unless.sub("_", title)), (self.in_prose, self.unless.sub("_", text)))
        found = (each for words, within in searches for each in words.finditer(within))
        calls = [each for each in found if not _DENIAL.search(each.string, max(0, each.start() - 40), each.start())]
        return [] if calls and self.never_in.search(f"{name}: {text}") else calls

    def is_all_of(self, text: str) -> bool:
        """Whether the text has the trait's words and no others, once or more, as in "1d4 fire, 1d6 cold"."""
        return all(map(self.words.fullmatch, _parts(text)))

    def inputs_in(self, texts: Sequence[str], beside: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The trait's inputs that the texts give, by name.

        The first matching phrase wins, but a list input takes every match. `beside` holds inputs already known, which
        decide whether others apply.
        """
        given: dict[str, Any] = {}
        for name, value, phrases in self.rows:
            input_, form = self.trait.inputs[name], self.trait.form_of(name)
            if value:
                found = value if any(map(pattern(phrases).search, texts)) else None
            else:
                found = next((each for text in texts if (each := value_in(phrases, form, text)) is not None), None)  # type: ignore[assignment]
            if found is not None and input_.kind.fits(LIST):
                given.setdefault(name, []).append(found)
            elif found is not None and name not in given:
                try:
                    given[name] = input_.read(found)
                except TenfootError:
                    continue
        return {
            name: value
            for name, value in given.items()
            if self.trait.bears_on(name, beside or given)
            and not (value is True and self.trait.inputs[name].default is True)
        }


@cached_on_first_argument
def _finder(trait: Trait) -> _Finder:
    return _Finder(trait)


def _finders(rules: Rules) -> list[_Finder]:
    """A finder for each trait. Traits that `claim` their words come first, so that no other trait matches them."""
    return [_finder(each) for each in sorted(traits_in(rules).values(), key=lambda each: not each.section.claims)]


def find_traits(monster: schema.Monster, rules: Rules) -> list[Found]:
    abilities = abilities_of(monster)
    searched = [_to_search(each, rules) for each in abilities]
    unclaimed = list(searched)
    goes_on = {one: other.text for one, other in pairwise(abilities) if one.is_prose and other.is_prose}
    whole, found = "\n".join(f"{name}.\n{text}." for name, text in unclaimed), list[Found]()
    for finder in _finders(rules):
        if not (finder.words.search(whole) or finder.in_prose.search(whole)):
            continue
        if finder.trait.section.beside_damage:
            found += _beside_damage(finder, abilities, monster)
            continue
        calls = {
            place: called
            for place, texts in enumerate(unclaimed)
            if (called := finder.calls(*texts, is_apart=abilities[place].is_apart))
        }
        section = finder.trait.section
        sources = {abilities[place]: list(map(claimed_by, called)) for place, called in calls.items()}
        claimed = {
            each
            for each, was, now in zip(abilities, searched, unclaimed, strict=True)
            if now[1] != was[1] or not any(now)
        }
        for place, called in calls.items() if section.claims else ():
            unclaimed[place] = _without(unclaimed[place], called)
        for each in _placed(finder, list(sources), monster):
            if section.claims:
                each.claimed = [text for source in each.sources for text in sources[source]]
                each.given = finder.inputs_in(each.claimed)
            else:
                texts = [text for source in each.sources for text in _texts_about(source, goes_on.get(source), monster)]
                remarks = _remarks(finder, each, [one for one in abilities if not (one in sources or one in claimed)])
                each.given = finder.inputs_in([*texts, *remarks.values()])
                each.sources = each.sources + [one for one, text in remarks.items() if finder.inputs_in([text])]
            if each.given.get(section.own_if):
                each.attack = None
                each.given.pop(BY_HIT, None)
            elif finder.trait.follows_a_hit and each.sources[0].is_apart:
                each.given[BY_HIT] = False
            is_named = any(finder.words.search(plain(one.name)) and one not in claimed for one in each.sources)
            if is_named or all(name in each.given for name in section.needs):
                found.append(each)
    return list({(each.trait, each.attack, str(each.given)): each for each in found}.values())


def _beside_damage(finder: _Finder, abilities: list[Ability], monster: schema.Monster) -> Iterator[Found]:
    """The trait for each attack whose rider has its words and no others, as "1d4 fire" in "bite (1d6 + 1d4 fire)"."""
    for name in dict.fromkeys(each.name for each in monster.attacks):
        sources = [each for each in abilities if each.attack == name and finder.is_all_of(each.text)]
        # It has one set of inputs for the attacks of one name, so those that have a rider must agree.
        riders = {each.rider for each in monster.attacks if each.name == name and each.rider}
        if sources and len(riders) == 1:
            for part in _parts(sources[0].text):
                yield Found(finder.trait, name, sources[:1], finder.inputs_in([part]))


def _parts(text: str) -> list[str]:
    return plain(text).split(", ")


def is_played_beside_damage(rider: str, rules: Rules) -> bool:
    """Whether some trait would play this rider, such as "1d4 fire", as more damage."""
    abilities = in_rider_of(schema.MonsterAttack.model_validate({"rider": rider}))
    finders = [each for each in _finders(rules) if each.trait.section.beside_damage]
    return all(any(finder.is_all_of(each.text) for finder in finders) for each in abilities)


def _to_search(ability: Ability, rules: Rules) -> tuple[str, str]:
    """The ability's name and text, with the words that must not match a trait blanked out."""
    if pattern(tuple(rules.reading["others"])).search(plain(str(ability))):
        return "", ""
    unless = pattern(tuple(rules.reading["unless"]))
    return unless.sub("_", plain(ability.name)), unless.sub("_", plain(ability.text))


def _remarks(finder: _Finder, found: Found, others: list[Ability]) -> dict[Ability, str]:
    """Other passages that add detail to a trait already found, such as "It cannot regenerate damage from fire"."""
    if found.trait.follows_a_hit and not all(each.attack for each in found.sources):
        return {}
    texts = {each: plain(str(each)) for each in others if not (found.attack and (each.attack or each.is_apart))}
    return {each: text for each, text in texts.items() if finder.mentions(text)}


def _without(texts: tuple[str, str], calls: list[re.Match[str]]) -> tuple[str, str]:
    name, text = texts
    for call in calls:
        # A clause goes on past a claim to part of it: "immune to normal weapons and cold".
        lead = call[0].removesuffix(claimed_by(call))
        left = f"{lead}_" if lead else "."
        name, text = name.replace(call[0], left), text.replace(call[0], left)
    return name, text


def _texts_about(source: Ability, next_sentence: str | None, monster: schema.Monster) -> Iterator[str]:
    """The texts that may hold a trait's numbers: the passage, the damage of the attack it names, the next sentence."""
    yield plain(f"with its attack. {source}" if source.attack else str(source))
    for attack in monster.attacks if source.text == source.attack else ():
        if attack.name == source.attack:
            yield plain(f"{attack.name} {attack.damage or ''} {attack.rider or ''}")
    if next_sentence:
        yield plain(next_sentence)


def _placed(finder: _Finder, sources: list[Ability], monster: schema.Monster) -> list[Found]:
    """The trait as found in these passages.

    A trait that a hit sets off is listed once for each attack that it is printed with, or else that the prose names.
    """
    trait, names = finder.trait, list(dict.fromkeys(each.name for each in monster.attacks))
    if not trait.follows_a_hit or all(each.is_apart for each in sources):
        return [Found(trait, None, sources)] if sources else []
    described = [each for each in sources if each.attack is None and not each.is_apart]
    if printed := list(dict.fromkeys(each.attack for each in sources if each.attack)):
        return [
            Found(
                trait, name, [each for each in sources if each.attack == name] + _passages_for(name, described, printed)
            )
            for name in printed
        ]
    named = _named_in(" ".join(_nearest(names, finder, each) for each in described), names)
    named = named or (names if len(names) == 1 else [])
    return [Found(trait, name, described) for name in named] or [Found(trait, None, described)]


def _mention(attack: str) -> str:
    """A pattern for the attack's name in a sentence, where "claws" may be "clawed" and "bite" may be "biting"."""
    stem = singular(attack.split()[-1].lower()).rstrip("e") if attack.strip() not in ("", "attack") else ""
    return rf"\b{re.escape(stem)}\w*" if stem else "(?!)"


def _named_in(text: str, attacks: Sequence[str]) -> list[str]:
    return [each for each in attacks if re.search(_mention(each), text)]


def _nearest(attacks: Sequence[str], finder: _Finder, source: Ability) -> str:
    """The attack names that stand nearest to the trait's words.

    In "It grabs with its claws, then uses its sting, which is poisonous", that is the sting.
    """
    text, one = plain(str(source)), f"(?:{'|'.join(map(_mention, attacks)) or '(?!)'})"
    call = finder.words.search(text) or finder.in_prose.search(text)
    at = call.start() if call else 0
    lists = re.finditer(rf"{one}(?:(?:,? (?:and|or) |, |/)(?:its |their |the )?(?:\w+ )?{one})*", text)
    nearest = min(lists, key=lambda each: max(each.start() - at, at - each.end()), default=None)
    return nearest[0] if nearest else ""


def _passages_for(attack: str, described: list[Ability], printed: Sequence[str]) -> list[Ability]:
    """The `described` passages that apply to this attack: all but those that name only other attacks."""
    return [each for each in described if attack in (named := _named_in(plain(str(each)), printed)) or not named]
