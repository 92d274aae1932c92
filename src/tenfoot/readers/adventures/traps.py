"""Finds a room's traps in its words, with the save and the damage that they give."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from tenfoot.adventures.adventure import Span, Trap
from tenfoot.readers.outline.prose import Prose, sentences
from tenfoot.words import capital

_DICE = r"\d{0,2}d\d{1,3}(?: ?[-+] ?\d{1,3}\b)?"
_DAMAGE = re.compile(
    rf"\b({_DICE}|\d{{1,2}}[-–]\d{{1,3}}|\d{{1,3}})\)? "
    r"(?:(?:hit )?points? of |hp (?:of )?)?(?:[a-z]+ )?(?:damage|dmg)\b"
    rf"|\b(?:damage:?|takes?|suffers?) ({_DICE})(?! (?:rounds|turns|minutes|hours|days))",
    re.I,
)
_ABILITY = r"(?:str|dex|con|int|wis|cha|fort|ref|will)[a-z]*"
_SAVE = re.compile(
    r"\bsav(?:es?|ing throws?) (?:vs?\.?|versus|against) (?:dragon )?(?P<against>[a-z]+)"
    rf"|\b(?P<ability>{_ABILITY}) sav(?:e|ing throw)\b|\bsav(?:e|ing throw),? (?:or|for half|to avoid)\b",
    re.I,
)
_NAMED = re.compile(
    r"\b(?:(?!(?:an?|the|is|this|of|and|or|to)\b)[a-z]+ ){0,2}(?<!no )(?<!not )trap\b(?! ?door)|\btrapped\b(?! in)"
    r"|\b(?:pit|needle|darts?|spikes|blades?|gas|tripwire|pressure plate|deadfall)\b",
    re.I,
)
_DENIED = re.compile(r"\b(?:no|not|n't|never) (?:\w+ )?trap", re.I)
_DEADLY = re.compile(r"\bor (?:die|be (?:killed|slain))\b", re.I)
_HALVED = re.compile(r"\b(?:for|takes?) half\b|\bhalves\b|\bhalf (?:damage|as much)\b", re.I)

_TRAPPED = re.compile(r"\b([a-z]+) (?:is|are) (?:also )?trapped\b|\b(?:an?|the) trapped ([a-z]+)", re.I)
_ANOTHER = re.compile(r"\b(?:another|second|third|other) (?:\w+ )?trap\b", re.I)
# How many characters can lie between two passages about one trap, and how many it can take in all.
_MOST_BETWEEN, _LONGEST = 400, 3000


def traps_in(prose: Prose, words: str) -> tuple[Trap, ...]:
    """The traps in a room. `words` is its prose, with what is not about the room blanked out."""
    passages = _joined(list(_passages(words)), words)
    traps = [replace(trap_described(words[a:b]), span=Span(*prose.written_at(a, b))) for a, b in passages]
    return _told_apart(traps, [words[start:end] for start, end in passages])


def _joined(passages: Sequence[tuple[int, int]], words: str) -> list[tuple[int, int]]:
    """Makes one passage of those that tell of the same trap, as a heading "Trap" and the paragraph below it do."""
    joined = list(passages[:1])
    for start, end in passages[1:]:
        was, words_were = joined[-1], words[joined[-1][0] : joined[-1][1]]
        if start - was[1] < _MOST_BETWEEN and end - was[0] < _LONGEST and _is_one_trap(words_were, words[start:end]):
            joined[-1] = was[0], end
        else:
            joined.append((start, end))
    return joined


def _is_one_trap(earlier: str, later: str) -> bool:
    """Two that each do something are two, and so are those with different names or on different things."""
    traps = trap_described(earlier), trap_described(later)
    if all(each.save is not None or each.damage for each in traps) or _ANOTHER.search(later):
        return False
    names = {each.name.lower().removesuffix("trap").strip() for each in traps} - {""}
    places = {_trapped_thing(earlier), _trapped_thing(later)} - {""}
    return len(names) < 2 and len(places) < 2


def _trapped_thing(words: str) -> str:
    found = _TRAPPED.search(words)
    return (found[1] or found[2]).lower() if found else ""


def _told_apart(traps: Sequence[Trap], passages: Sequence[str]) -> tuple[Trap, ...]:
    """Traps of one name are called after what they are on, or else numbered."""
    names = Counter(each.name for each in traps)
    traps = [
        replace(trap, name=capital(f"{on} {trap.name.lower()}")) if names[trap.name] > 1 and on else trap
        for trap, on in zip(traps, map(_trapped_thing, passages), strict=True)
    ]
    names, numbers = Counter(each.name for each in traps), defaultdict[str, Iterator[int]](lambda: count(1))
    return tuple(replace(e, name=f"{e.name} {next(numbers[e.name])}") if names[e.name] > 1 else e for e in traps)


def trap_described(words: str) -> Trap:
    names = (each[0].lower() for each in _NAMED.finditer(words))
    save, damage = _SAVE.search(words), _DAMAGE.search(words)
    return Trap(
        name=capital(next((each for each in names if each not in ("trap", "trapped")), "trap")),
        save=(save["against"] or save["ability"] or "").lower() if save else None,
        damage=re.sub(r"^d", "1d", (damage[1] or damage[2]).lower().replace(" ", "").replace("–", "-"))
        if damage
        else None,
        deadly=bool(save and _DEADLY.search(words)),
        save_halves=bool(save and _HALVED.search(words)),
    )


def _passages(words: str) -> Iterator[tuple[int, int]]:
    """Each run of sentences in a paragraph that tells of one trap. A second save or damage starts another."""
    start = end = 0
    told: set[str] = set()
    for sentence in sentences(words):
        tells = {part for part, pattern in (("save", _SAVE), ("damage", _DAMAGE)) if pattern.search(sentence[0])}
        if not _DENIED.search(sentence[0]) and (named := _NAMED.search(sentence[0])):
            tells.add("trap" if "trap" in named[0].lower() else "hazard")
        if told and (tells & told & {"save", "damage"} or "\n" in words[end : sentence.start()]):
            yield from [(start, end)] if _is_a_trap(told) else []
            told = set()
        if tells:
            start, end = start if told else sentence.end() - len(sentence[0].lstrip()), sentence.end()
            told |= tells
    yield from [(start, end)] if _is_a_trap(told) else []


def _is_a_trap(told: set[str]) -> bool:
    """Damage alone may be a weapon's, and a pit alone may be harmless."""
    return bool(told & {"save", "trap"}) or told == {"hazard", "damage"}
