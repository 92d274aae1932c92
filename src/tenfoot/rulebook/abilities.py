"""A monster's abilities as its stat block words them, and the traits that those words call for."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from tenfoot.errors import TenfootError
from tenfoot.formula.grids import Grid
from tenfoot.formula.values import LIST
from tenfoot.rulebook import schema
from tenfoot.rulebook.phrases import claimed_by, pattern, plain, value_in
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.traits import Trait, traits_in
from tenfoot.words import choose, key, singular

_BRIEF = 4  # words, up to which a phrase is a name for an ability rather than prose about it
_LONGEST = 2000
_ITEMS = re.compile(r"(?:\([^()]{0,300}\)|[^;,+(])++|\(")
# A plus joins the items of a rider, unless it is the sign of a bonus: "+2 to save", "+1 weapon to hit".
_SIGN = re.compile(r"\+(?= ?\d+ (?:to )?sav)|(?<![\w)])\+(?=\d+\b(?!-))")
_GOES_ON = re.compile(r"(?:save|and|or|but|except|dc)\b|-?\d|＋ ?\d+(?:\Z| (?:\w+ ){0,2}sav)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!\bft\.)(?<!\be\.g\.)(?<!\bi\.e\.)\s+(?=[A-Z\"“(])")
_LEAD_IN = re.compile(r"[•\s]*([A-Z][\w'’/ -]{1,40}?)(?: ?\([^()]{0,60}\))?(?::|\.(?= [A-Z]))\s+(?=\S)")
_DENIAL = re.compile(
    r"(?:n't|\b(?:not|no|never|cannot|non|unable to|without|unlike|instead of|cure\w*|neutrali\w*|resist(?!ances)\w*))"
    r"\W+(?:\w+\W+){0,2}\Z"
)
# Brackets that open with an armour class are about something else, such as a web or a leader.
_ASIDE = re.compile(r"\(ac \d[^()]{0,200}\)")
_ABILITY_LABELS = re.compile(r"immun|abilit|defen[cs]e|spell|trait|power|tactic", re.IGNORECASE)


class Ability(NamedTuple):
    """One passage. If it has a `name`, its `text` describes that. It may be printed with an `attack`, or be prose."""

    name: str
    text: str
    attack: str | None = None
    is_prose: bool = False

    def __str__(self) -> str:
        return f"{self.name}: {self.text}" if self.name and not self.text.startswith(self.name) else self.text


@dataclass
class Found:
    """A trait, with the inputs that are printed, and the passages that call for it."""

    trait: Trait
    attack: str | None
    sources: list[Ability]
    given: dict[str, Any] = field(default_factory=dict)
    # The words that it has used up, if it `claims` only those and not their whole passages.
    claimed: list[str] = field(default_factory=list)


def abilities_of(monster: schema.Monster) -> list[Ability]:
    return list(_abilities(monster))


def _abilities(monster: schema.Monster) -> Iterator[Ability]:
    for attack in monster.attacks:
        yield Ability(attack.name, attack.name, attack.name)
        yield from (Ability(_name_in(each), each, attack.name) for each in _items(attack.rider or ""))
    yield from (Ability(_name_in(each), each) for each in _items(monster.special))
    for label, text in monster.other.items():
        if label == "Not read":
            yield from (Ability("", each) for each in re.findall(r'"([^"]{1,300})"', text))
        elif re.match(r"(?i)(?:damage |condition )?immun", label):
            yield Ability("", f"immune to {text.replace(';', ',')}")
        elif _ABILITY_LABELS.search(label) or len(text.split()) > 2:
            yield Ability(label, text[:_LONGEST], is_prose=not _ABILITY_LABELS.search(label))
    for paragraph in monster.about.split("\n"):
        if (lead := _LEAD_IN.match(paragraph)) and len(lead[1].split()) <= _BRIEF + 1:
            yield Ability(lead[1], paragraph[lead.end() :][:_LONGEST])
        else:
            yield from (Ability("", each[:_LONGEST], is_prose=True) for each in _SENTENCE_END.split(paragraph) if each)


def _items(text: str) -> list[str]:
    """The items of a list. "Save for half" and the like go on from the one before."""
    items: list[str] = []
    for item in filter(None, map(str.strip, _ITEMS.findall(_SIGN.sub("＋", text)))):
        goes_on = _GOES_ON.match(item) or (
            items and re.search(r"(?i)immun|only", items[-1]) and _is_a_bare_noun(item) and f", {item}" in text
        )
        items.append(f"{items.pop()}, {item}" if items and goes_on else item)
    return [each.replace("＋", "+") for each in items]


def _is_a_bare_noun(item: str) -> bool:
    """Such as "cold" or "normal weapons", but not "turns invisible"."""
    return len(words := item.split()) <= 3 and not (len(words) > 1 and re.fullmatch(r"\w+[^su]s|can", words[0]))


def _name_in(item: str) -> str:
    words = re.sub(r"\(.*|[,:].*", "", item).strip()
    return words if len(words.split()) <= _BRIEF else ""


class _Finder:
    """One trait's words, compiled."""

    def __init__(self, trait: Trait) -> None:
        self.trait, section = trait, trait.section
        self.words, self._unless = pattern(tuple(section.words)), pattern(tuple(section.unless))
        self.in_prose = pattern(tuple(section.in_prose)) if section.in_prose else self.words
        rows = (
            Grid.read(section.finds).records(trait.place / "finds", ("input", "value", "words"), ["input", "words"])
            if section.finds
            else ()
        )
        self._rows = [
            (
                choose(f"input of {trait.name}", row["input"].text, trait.inputs),
                row["value"].text,
                tuple(map(str.strip, row["words"].text.split(","))),
            )
            for row in rows
        ]
        for name, value, phrases in self._rows:
            pattern(phrases)
            if value:
                trait.inputs[name].read(value)

    def calls(self, name: str, text: str) -> list[re.Match[str]]:
        """Where the name, or else the text, calls for the trait."""
        text = _ASIDE.sub("_", text)
        searches = ((self.words, self._unless.sub("_", name)), (self.in_prose, self._unless.sub("_", text)))
        found = (each for words, within in searches for each in words.finditer(within))
        return [each for each in found if not _DENIAL.search(each.string, max(0, each.start() - 40), each.start())]

    def mentions(self, text: str) -> bool:
        return bool(self.words.search(self._unless.sub("_", text)))

    def inputs_in(self, texts: Sequence[str]) -> dict[str, Any]:
        """For each input, the first row that fits. A list takes them all."""
        given: dict[str, Any] = {}
        for name, value, phrases in self._rows:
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
            if self.trait.bears_on(name, given) and not (value is True and self.trait.inputs[name].default is True)
        }


@lru_cache(maxsize=4)
def _finders(rules: Rules) -> list[_Finder]:
    """Those that claim their words come first."""
    return [_Finder(each) for each in sorted(traits_in(rules).values(), key=lambda each: not each.section.claims)]


def check_words(trait: Trait) -> None:
    _Finder(trait)


def find_traits(monster: schema.Monster, rules: Rules) -> list[Found]:
    abilities = abilities_of(monster)
    of_others = pattern(tuple(rules.reading["others"])).search
    unclaimed = [
        ("", "") if of_others(plain(str(each))) else (plain(each.name), plain(each.text)) for each in abilities
    ]
    whole, found = "\n".join(f"{name}.\n{text}." for name, text in unclaimed), list[Found]()
    for finder in _finders(rules):
        if not (finder.words.search(whole) or finder.in_prose.search(whole)):
            continue
        calls = {place: called for place, texts in enumerate(unclaimed) if (called := finder.calls(*texts))}
        claims = finder.trait.section.claims
        sources = {abilities[place]: list(map(claimed_by, called)) for place, called in calls.items()}
        claimed = [each for each, texts in zip(abilities, unclaimed, strict=True) if texts[1] != plain(each.text)]
        for place, called in calls.items() if claims else ():
            unclaimed[place] = _without(unclaimed[place], called)
        for each in _placed(finder, list(sources), monster):
            texts = [
                text
                for source in each.sources
                for text in (sources[source] if claims else _about(source, abilities, monster))
            ]
            if not claims and (
                "I hit" not in (finder.trait.section.rules or "") or all(e.attack for e in each.sources)
            ):
                # As in "It cannot regenerate damage from fire", which calls for nothing but says more of it.
                others = (
                    one for one in abilities if one not in [*sources, *claimed] and not (each.attack and one.attack)
                )
                more = [one for one in others if finder.mentions(plain(str(one)))]
                texts += [plain(str(one)) for one in more]
                each.sources = each.sources + [one for one in more if finder.inputs_in([plain(str(one))])]
            each.given, each.claimed = finder.inputs_in(texts), texts if claims else []
            if each.given.get(finder.trait.section.own_if):
                each.attack = None
            is_named = any(finder.words.search(plain(one.name)) and one not in claimed for one in each.sources)
            if is_named or all(name in each.given for name in finder.trait.section.needs):
                found.append(each)
    return list({(each.trait, each.attack, str(each.given)): each for each in found}.values())


def _without(texts: tuple[str, str], calls: list[re.Match[str]]) -> tuple[str, str]:
    name, text = texts
    for call in calls:
        # A clause goes on past a claim to part of it: "immune to normal weapons and cold".
        lead = call[0].removesuffix(claimed_by(call))
        left = f"{lead}_" if lead else "."
        name, text = name.replace(call[0], left), text.replace(call[0], left)
    return name, text


def _about(source: Ability, abilities: list[Ability], monster: schema.Monster) -> Iterator[str]:
    """Where a passage's numbers may stand: in it, in the damage of an attack of its name, or in the next sentence."""
    yield plain(f"with its attack. {source}" if source.attack else str(source))
    for attack in monster.attacks if source.text == source.attack else ():
        if attack.name == source.attack:
            yield plain(f"{attack.name} {attack.damage or ''} {attack.rider or ''}")
    after = abilities.index(source) + 1
    yield from (plain(each.text) for each in abilities[after : after + 1] if source.is_prose and each.is_prose)


def _placed(finder: _Finder, sources: list[Ability], monster: schema.Monster) -> list[Found]:
    """A trait that a hit sets off belongs to the attacks that it is printed with, or else to those that prose names."""
    trait, names = finder.trait, list(dict.fromkeys(each.name for each in monster.attacks))
    if not sources or "I hit" not in (trait.section.rules or ""):
        return [Found(trait, None, sources)] if sources else []
    described = [each for each in sources if each.attack is None]
    printed = list(dict.fromkeys(each.attack for each in sources if each.attack))
    attacks: list[str | None] = list(printed or _named_in(described, names) or (names if len(names) == 1 else [None]))
    return [
        Found(
            trait,
            attack,
            [each for each in sources if attack and each.attack == attack] + _for(attack, described, printed),
        )
        for attack in attacks
    ]


def _named_in(sources: list[Ability], attacks: Sequence[str | None]) -> list[str | None]:
    stems = {name: singular(name.split()[-1].lower()).rstrip("e") for name in attacks if name and name != "attack"}
    return [
        name
        for name, stem in stems.items()
        if any(re.search(rf"\b{re.escape(stem)}", plain(str(each))) for each in sources)
    ]


def _for(attack: str | None, described: list[Ability], printed: Sequence[str | None]) -> list[Ability]:
    """Without what is said of another attack alone."""
    return [each for each in described if attack in (named := _named_in([each], printed)) or not named]


class LeftOut(NamedTuple):
    """An ability that no rule plays. It `helps` the monster unless it is a weakness, and may matter `when_attacked`."""

    text: str
    attack: str | None
    helps: bool
    when_attacked: bool


def is_harmless(text: str, rules: Rules) -> bool:
    rest = pattern(tuple(rules.reading["harmless"])).sub("", plain(text))
    return not re.search(r"[a-z]{3}|\dd\d", re.sub(r"\band\b", "", rest))


def unplayed(monster: schema.Monster, played: Container[str], rules: Rules) -> list[LeftOut]:
    """`played` has the key of each trait that is played for the monster."""
    found, words = find_traits(monster, rules), {part: pattern(tuple(each)) for part, each in rules.reading.items()}
    left = []
    for ability in abilities_of(monster):
        traits, text = [each for each in found if ability in each.sources], plain(str(ability))
        if any(key(each.trait.name) not in played for each in traits):
            is_left = not (ability.is_prose and (monster.rules or monster.ability))
        elif traits:
            for claimed in (one for each in traits for one in each.claimed):
                text = text.replace(claimed, "")
            is_left = all(each.claimed for each in traits) and bool(words["rules"].search(text))
        elif ability.is_prose:
            is_left = not (monster.rules or monster.ability) and bool(words["rules"].search(text))
        else:
            has_lead_in = bool(ability.name) and not ability.text.startswith(ability.name)
            named = plain(ability.name) if has_lead_in else text
            is_explained = found and is_harmless(words["vague"].sub("", named), rules)
            is_lore = has_lead_in and not (words["combat"].search(text) or words["rules"].search(text))
            is_left = ability.text != ability.attack and not (is_harmless(named, rules) or is_explained or is_lore)
        if is_left:
            weakness, defence = (bool(words[part].search(text)) for part in ("weaknesses", "defences"))
            left.append(LeftOut(str(ability), ability.attack, not weakness, defence and not ability.attack))
    return left
