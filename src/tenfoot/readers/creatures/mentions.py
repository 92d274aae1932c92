"""Finds monsters in plain words: "2d4 hungry wolves", "six orcs (hp 6, 6, 5)", "Goblin (3)"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tenfoot.frozen import frozen
from tenfoot.readers.creatures.vocabulary import (
    ACTS,
    CREATURES,
    DESCRIBING,
    GROUPS,
    JOINERS,
    LIFELESS,
    MEASURES,
    NUMBERS,
    ONLY_A_SIGN,
    PICTURES,
    RANKS,
    SEVERAL_SIGNS,
    TROPHIES,
)
from tenfoot.rulebook.monsters.groups import MAX_CREATURES
from tenfoot.words import singular, singulars

# Gives the proper name of the monster that some words name, or None.
Lookup = Callable[[str], str | None]

_DICE = r"\d{0,3}[dD]\d{1,4}(?: ?[-+×x*] ?\d{1,4}\b)*"
AMOUNT = rf"(?:{_DICE}|\d{{1,3}}[-–]\d{{1,4}})"
_WORD = r"(?!x ?\d)[^\W\d][\w'’-]*"
WORDS = rf"{_WORD}(?: {_WORD}){{0,5}}"
_IN_WORDS = "|".join(sorted(NUMBERS, key=len, reverse=True))
_COUNT_FIRST = re.compile(
    rf"(?<![\w+×*/–#-])(?<!\d[.,])(?P<count>{AMOUNT}|\d{{1,4}}|{_IN_WORDS})"
    rf"(?: \(\d+\))?(?: ?[x×])? (?=(?P<words>{WORDS}))",
    re.I,
)
_COUNT_LAST = rf" ?\([x×]?({AMOUNT}|\d{{1,4}})[x×]?\)| [x×] ?({AMOUNT}|\d{{1,4}})\b|, ?({AMOUNT}|\d{{1,4}})$"
_NAME_FIRST = re.compile(
    rf"(?:^|(?<=[;:.,] )|(?<= and ))(?=(?P<words>{WORDS}(?:, {_WORD})?)(?P<count>{_COUNT_LAST})?)", re.M
)
_HIT_POINTS = re.compile(
    r"[^()\n.]{0,20}[(\[][^()\n]{0,80}?"
    r"(?:\b(?:hp|hit points):? ?(?P<after>\d{1,3}(?:(?:,? and |, ?|/)\d{1,3}\b(?! ?[a-z×]))*)"
    r"|(?<!AC)(?<!AC )(?<!\d)(?P<before>\d{1,3}(?:(?:, ?|/)\d{1,3})*) ?hp\b)",
    re.I,
)
_OPENING = re.compile(
    rf"(?:^|(?<=[.:] ))(?:(?P<name>[A-Z][\w'’]+(?<!ing),? the )|(?P<the>The ))?"
    rf"(?:Some |Several |Many )?(?=(?P<words>{WORDS}))"
    r"(?=(?P<here>(?:[\w'’-]+ ){1,6}here\b)?)",
    re.M,
)
_IN_A_GROUP = re.compile(rf"\b(?<!from )(?:an? (?:\w+ )?(?:{GROUPS}) of|several) (?=(?P<words>{WORDS}))", re.I)
_OPENERS = "once|after|before|should|unless|while|only|both|beside|beyond|beneath|below|above|eventually|otherwise"
_HAS_NUMBERS = re.compile(r" ?[(\[](?:hp|hd|ac)\b", re.I)
_IS_NOT_THERE = re.compile(rf"\b(?:{ONLY_A_SIGN}|room|area|level|page) (?:the )?\Z", re.I)
_IS_ANOTHER_SIGN = re.compile(
    rf"\b(?:{SEVERAL_SIGNS}) of (?:(?:an?|one)(?: {_WORD}){{1,3}}?(?:,|,? and) ){{1,4}}\Z", re.I
)
_IS_PICTURED = re.compile(rf"\b(?:{PICTURES}) [^.,;:\n]*\w{{2}}ing (?:(?:with|at|\w+ by) )?\Z", re.I)
_IS_A_TROPHY = re.compile(rf"\b(?:{TROPHIES}) \([^()]*\Z", re.I)
_IS_ELSEWHERE = re.compile(r" (?:from|in|of|at) (?:room|area) \w*\d", re.I)
_IS_HISTORY = re.compile(
    r" (?:once|formerly|used to|had|long ago)\b(?![^.\n]{0,200}\b(?:now|still|attacks?|rises?)\b)", re.I
)
_IS_A_SIZE = re.compile(r" or (?:larger|smaller)\b", re.I)
_IS_DEAD = re.compile(
    r"(?:,| (?:lies?|lying|is|are|hangs?)(?: here)?,?) (?:all |both |long[ -])?(?:dead|slain)\b", re.I
)
_LIES = re.compile(r"[^.(\n]{0,40}\b(?:lies|lying|slump|sprawl|hangs|chained|propped|rests)", re.I)
_WAS_BURIED = re.compile(r" (?:was|were) (?:buried|interred|entombed|killed|slain)\b", re.I)
_MERE_BONES = re.compile(
    r"\b(?:crumbling|mou?ldering|broken|shattered|scattered) skeleton|skeletons (?:and [\w ]{0,20}bones?|litter)\b",
    re.I,
)
_STIRS = re.compile(r"\b(?:(?:ris|animat)(?:es?|ing)|attacks?|wakes?|awakens?|hp|HD)\b", re.I)
_ENDS_THE_NAME = re.compile(rf"{JOINERS}|{ACTS}|\w+(?:ing|ed|ly)", re.I)


@frozen
class Mention:
    """Monsters named in `words[start:end]`. `count` is a number or dice, or None if the words give none."""

    name: str
    known: bool
    count: str | None
    hp: tuple[int, ...]
    start: int
    end: int


class _Named(NamedTuple):
    """A monster, and the words at the start of a phrase that name it."""

    name: str
    known: bool
    words: str


def mentions(words: str, lookup: Lookup) -> list[Mention]:
    """The monsters in some plain words, in order. Those that `lookup` does not know have their name in the singular."""
    found: list[Mention] = []
    for each in sorted([*_counted(words, lookup), *_named_first(words, lookup)], key=lambda each: each.start):
        if _is_there(words, each) and not (found and each.start < found[-1].end):
            found.append(replace(each, hp=_hit_points(words, each)))
    return [each for each in found if (each.count or "1").strip("0")]


def _is_there(words: str, mention: Mention) -> bool:
    """Whether it is alive, here and now, as far as the words on each side of it tell."""
    before = words[max(0, mention.start - 120) : mention.start]
    is_a_sign = _IS_NOT_THERE.search(before[-40:]) or (
        mention.count == "1" and (_IS_ANOTHER_SIGN.search(before) or _IS_PICTURED.search(before))
    )
    is_away = any(each.match(words, mention.end) for each in (_IS_ELSEWHERE, _IS_HISTORY, _IS_A_SIZE))
    return not (is_a_sign or is_away or _is_a_body(words, mention))


def _is_a_body(words: str, mention: Mention) -> bool:
    """Whether it is said to be dead, is listed among trophies, or is bones that are not said to stir."""
    if _IS_DEAD.match(words, mention.end) or _IS_A_TROPHY.search(words[max(0, mention.start - 150) : mention.start]):
        return True
    is_a_skeleton = mention.count == "1" and words[mention.start : mention.end].lower().endswith("skeleton")
    after = words[mention.end : mention.end + 400]
    bones = _MERE_BONES.search(words, mention.start, mention.end + 40)
    seems_dead = (
        (is_a_skeleton and _LIES.match(after)) or (bones and bones.start() < mention.end) or _WAS_BURIED.match(after)
    )
    return bool(seems_dead) and not _STIRS.search(after)


def uncounted(words: str, lookup: Lookup) -> Iterator[Mention]:
    """Known monsters that are there, though no number is given."""
    yield from (each for each in _subjects(words, lookup) if _is_there(words, each))
    for found in _IN_A_GROUP.finditer(words):
        named = monster_opening(found["words"], lookup)
        if named and named.known:
            mention = Mention(named.name, True, None, (), found.end(), found.end() + len(named.words))
            if _is_there(words, replace(mention, start=found.start())):
                yield mention


def _subjects(words: str, lookup: Lookup) -> Iterator[Mention]:
    """Known monsters that open a sentence, or are said to be here: "Stirges roost above", "The ogre sleeps here"."""
    for found in _OPENING.finditer(words):
        named = monster_opening(found["words"], lookup, just_one=bool(found["the"] or found["name"]))
        if (
            named
            and named.known
            and (found["here"] or _is_a_name(found["name"]) or (not found["the"] and _is_plural(named.words)))
        ):
            yield Mention(named.name, True, None, (), found.start("words"), found.start("words") + len(named.words))


def _is_a_name(opening: str | None) -> bool:
    """Whether the words before "the ogre" are its name, and not "Behind" or "If"."""
    return bool(opening) and not re.match(rf"(?i)(?:{JOINERS}|{_OPENERS})\b", opening or "")


def as_a_count(written: str) -> str:
    """A number in words, figures or dice, as figures or plain dice."""
    return str(NUMBERS.get(written.lower(), written)).replace(" ", "").replace("–", "-")


def _counted(words: str, lookup: Lookup) -> Iterator[Mention]:
    for found in _COUNT_FIRST.finditer(words):
        count = as_a_count(found["count"])
        has_numbers = bool(_HAS_NUMBERS.match(words, found.end("words")))
        named = monster_opening(found["words"], lookup, just_one=count == "1", has_numbers=has_numbers)
        if named and not (count.isdecimal() and int(count) > MAX_CREATURES):
            yield Mention(named.name, named.known, count, (), found.start(), found.end() + len(named.words))


def _named_first(words: str, lookup: Lookup) -> Iterator[Mention]:
    """Names that stand alone, as in a list: "Goblin", "Rat, giant (2d4)", "wolves and a bear"."""
    for found in _NAME_FIRST.finditer(words):
        whole = found["words"]
        before_comma = whole.partition(",")[0]
        for name in (whole, before_comma, re.sub(rf"(?i) (?:{JOINERS})\b.*", "", before_comma)):
            if known := lookup(name):
                count = next(filter(None, found.groups()[2:]), None) if name == whole else None
                end = found.end("count") if count else found.start() + len(name)
                yield Mention(known, True, count and as_a_count(count), (), found.start(), end)
                break


def monster_opening(phrase: str, lookup: Lookup, *, just_one: bool = False, has_numbers: bool = False) -> _Named | None:
    """The monster that a phrase opens with. "Goblin corpses" and "goblin's hat" are not goblins.

    If the phrase `has_numbers` after it, such as hit points, it names a monster whatever its words are.
    """
    parts = phrase.split(" ")
    for start, part in enumerate(parts[:4]):
        for end in range(len(parts), start, -1):
            if (name := lookup(" ".join(parts[start:end]))) and (length := _head(parts, end, just_one=just_one)):
                return _Named(name, True, " ".join(parts[:length]))
        if re.fullmatch(rf"{LIFELESS}|{JOINERS}|{MEASURES}", part, re.I):
            return None
        if not re.fullmatch(DESCRIBING, part, re.I):
            return _unknown(parts, start, lookup, just_one=just_one, has_numbers=has_numbers)
    return None


def _head(parts: list[str], end: int, *, just_one: bool) -> int:
    """How many words the noun phrase has, if `parts[end - 1]` is what it is about. Otherwise 0."""
    last, following = parts[end - 1].lower(), parts[end].lower() if end < len(parts) else ""
    if singular(following) in RANKS and not _is_plural(last) and just_one != _is_plural(following):
        return end + 1
    # After one monster, a word in -s is its verb. After several, it is what is counted: "2 goblin spears".
    is_a_verb = just_one and _is_plural(following)
    return end if not following or _is_plural(last) or is_a_verb or _ENDS_THE_NAME.fullmatch(following) else 0


def _is_plural(word: str) -> bool:
    return not re.search("['’]", word) and (singular(word) != word or word.endswith(("men", "folk")))


def _unknown(parts: list[str], start: int, lookup: Lookup, *, just_one: bool, has_numbers: bool) -> _Named | None:
    for end in range(start + 1, min(start + 3, len(parts)) + 1):
        word = parts[end - 1].lower()
        if re.fullmatch(rf"{LIFELESS}|{JOINERS}|{MEASURES}|{_IN_WORDS}", word) or (just_one and _is_plural(word)):
            break
        if re.fullmatch(GROUPS, word) and parts[end : end + 1] == ["of"] and lookup("".join(parts[end + 1 : end + 2])):
            break
        if word == "giant" and _goes_on_to_a_name(parts[end:]):
            continue
        is_a_creature = (
            any(each in CREATURES for each in singulars(word)) or lookup(word) or (has_numbers and end == len(parts))
        )
        if re.fullmatch(ACTS, "".join(parts[end : end + 1])) and just_one != _is_plural(word):
            return _Named(as_a_name(" ".join(parts[start:end])), False, " ".join(parts[:end]))
        # "A king" or "a guard" is more often spoken of than met, unless it is doing something.
        is_vague = just_one and word in RANKS and not has_numbers and not _is_plural("".join(parts[end : end + 1]))
        if is_a_creature and not is_vague and (length := _head(parts, end, just_one=just_one)):
            return _Named(as_a_name(" ".join(parts[start:length])), False, " ".join(parts[:length]))
        if _is_plural(word):
            break
    return None


def _goes_on_to_a_name(parts: list[str]) -> bool:
    """Whether these words after "giant" say what is giant, as in "a giant burrowing grub"."""
    is_capitalised = bool(parts) and parts[0].istitle()
    return is_capitalised or (len(parts) > 1 and parts[0].endswith(("ing", "ed")) and singular(parts[1]) in CREATURES)


def usual_number(appearing: str | None) -> str:
    """How many are met, by a stat block's number appearing. Of "0 (2d6)", for the wild alone, it is the second."""
    usual = re.match(rf"{AMOUNT}|[1-9]\d*", (appearing or "").removeprefix("0 ("))
    return usual[0].replace(" ", "") if usual else "1"


def as_a_name(words: str) -> str:
    """Words as a monster's name, in the singular and with capitals: "knights of the moon" is "Knight of the Moon"."""
    head, rest = re.split(r"(?= of |,| \(|\Z)", words.lower() if words.isupper() else words, maxsplit=1)
    before, space, last = head.rpartition(" ")
    one = next((each for each in singulars(last.lower()) if each in CREATURES), None)
    name = before + space + (last[0] + one[1:] if one else re.sub(r"(?<=\w{3})men$", "man", singular(last))) + rest
    return re.sub(r"(?<![\w'’-])(?!(?:of|the|and)\b)[a-z]", lambda letter: letter[0].upper(), name)


def _hit_points(words: str, mention: Mention) -> tuple[int, ...]:
    """The hit points printed in brackets after the name, one for each monster. One number stands for them all."""
    found = _HIT_POINTS.match(words, mention.end)
    if not found or _COUNT_FIRST.search(re.split(r"[(\[]", found[0])[0]):
        return ()
    points = tuple(int(each) for each in re.findall(r"\d+", found["after"] or found["before"]))
    count = int(mention.count) if mention.count and mention.count.isdecimal() else len(points)
    return () if 0 in points or count > MAX_CREATURES else points * count if len(points) == 1 else points
