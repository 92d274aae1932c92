"""Names as people type them, and lists as people read them."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from math import floor
from typing import TypeVar

from tenfoot.errors import TenfootError

T = TypeVar("T")

MAX_NAME = 100
_CHOICES_LISTED = 16
_INITIALS = ("hp", "dc", "na", "xp", "ac", "hd")
_SPELLINGS = {"defense": "defence", "armor": "armour", "leveling": "levelling"}
_ENDINGS = [("ies", "y"), ("ves", "f"), ("ves", "fe"), ("es", ""), ("s", ""), ("men", "man"), ("i", "us"), ("ae", "a")]
_TO_SINGULAR = [
    (re.compile(ending, re.IGNORECASE), instead)
    for ending, instead in [
        ("(?<=kni)ves$", "fe"),
        ("(?<=sta)ves$", "ff"),
        ("(?:(?<=l)|(?<=[eo]a)|(?<=ar)|(?<=ie))ves$", "f"),
        ("(?<=..[^aeiou])ies$", "y"),
        ("(?:(?<=ch|sh|ss|to)|(?<=[^a]x))es$", ""),
        ("(?<=.[^sui])s$", ""),
    ]
]
_TO_PLURAL = [
    (re.compile(ending, re.IGNORECASE), instead)
    for ending, instead in [
        ("(fish|folk|sheep|deer|dead|people|cattle|men|mice|geese|ae|[^a-z])$", r"\1"),
        ("(?<!hu)(?<!sha)(?<!cai)(m)an$", r"\1en"),
        ("(?<=[ml])ouse$", "ice"),
        ("(?:(?<=l)|(?<=ar)|(?<=ie))f$", "ves"),
        ("(?<=[^aeiou])y$", "ies"),
        ("(s|x|ch|sh)$", r"\1es"),
        ("$", "s"),
    ]
]
# Controls, lone surrogates, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


@lru_cache(maxsize=8192)
def key(name: str) -> str:
    """The form in which names are compared: `Pick_Locks` and `pick  locks` have the same key."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("’", "'").rstrip(". ")
    words = folded.replace("_", " ").replace("-", " ").split()
    return "-".join([_SPELLINGS.get(word, word) for word in words])


def spoken(name: str) -> str:
    return name.replace("_", " ").replace("-", " ")


def singular(word: str) -> str:
    """A best guess at the singular of an English word. A word that is no plural stays as it is."""
    for ending, instead in _TO_SINGULAR:
        if (changed := ending.sub(instead, word)) != word:
            return changed
    return word


def plural(name: str) -> str:
    """A best guess at the plural of an English name: "Wolf, dire" gives "Wolves, dire". A plural stays as it is."""
    head, rest = _split_at_head(name)
    if singular(head) == head:
        for ending, instead in _TO_PLURAL:
            if ending.search(head):
                return ending.sub(instead, head, count=1) + rest
    return name


def one_or_more(number: int | str, name: str) -> str:
    """Such as "Goblin", "4 Goblins" or "2d4 Goblins"."""
    return name if str(number) == "1" else f"{number} {plural(name)}"


def _split_at_head(name: str) -> tuple[str, str]:
    """The name up to the end of the word that takes the plural, and the rest."""
    end = re.search(r",| \(| of |-at-|-o'-| \S+=|\*|$", name)
    assert end
    return name[: end.start()], name[end.start() :]


def singulars(name_key: str) -> list[str]:
    """The key itself, then what it would be if any one word of it were a plural."""
    forms = [name_key]
    for plural, one in _ENDINGS:
        ends = re.finditer(f"{plural}(?=[-,]|$)", name_key)
        forms += [name_key[: end.start()] + one + name_key[end.end() :] for end in ends]
    return forms


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def label(name: str) -> str:
    """A field's name as the heading of its box: hp is HP, and max_hp is Max HP."""
    return capital(" ".join(word.upper() if word in _INITIALS else word for word in spoken(name).split(" ")))


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str, several: str = "") -> str:
    return f"{number:,} {noun if number == 1 else several or noun + 's'}"


def briefly(names: Collection[str], noun: str) -> str:
    return listed(names) if len(names) <= 10 else counted(len(names), noun)


def percent(chance: Fraction | float, places: int = 1) -> str:
    """A chance as a percentage. It never rounds to 0% or 100%, but shows "<0.1%" or ">99.9%"."""
    step = 10**-places
    rounded = floor(chance * 100 * 10**places + Fraction(1, 2)) * step
    if 0 < chance < 1 and not step <= rounded <= 100 - step / 2:
        return f"<{step:g}%" if chance < 0.5 else f">{100 - step:g}%"
    return f"{round(rounded, places):g}%"


def printable(text: str) -> str:
    """The text with control characters replaced, so that it is safe to print to a terminal."""
    return _UNPRINTABLE.sub("\ufffd", text)


def quoted(text: object) -> str:
    """Something that the user wrote, cut to fit in a message."""
    shown = str(text)
    return f'"{shown}"' if len(shown) <= 60 else f'"{shown[:57]}..."'


def tidy_name(text: str, what: str = "A name") -> str:
    name = " ".join(text.split())
    if len(name) > MAX_NAME:
        raise TenfootError(f"{what} can have at most {MAX_NAME} characters.")
    if not key(name):
        raise TenfootError(f"{what} cannot be empty.")
    if printable(name) != name:
        raise TenfootError(f"{what} cannot hold control characters.")
    return name


def nearest(name: str, names: Iterable[str], cutoff: float = 0.6) -> list[str]:
    by_key = {key(each): each for each in names}
    return [by_key[close] for close in difflib.get_close_matches(key(name[:MAX_NAME]), by_key, 3, cutoff)]


def abbreviations(name: str, names: Iterable[str]) -> list[str]:
    """Those of `names` that are short for this one: STR for "strength", and hp for "hit points"."""
    whole = key(name)
    initials = "".join(word[:1] for word in whole.split("-")) if "-" in whole else None
    return [
        each for each in names if key(each) == initials or (each.isupper() and each[2:] and whole.startswith(key(each)))
    ]


def unknown(what: str, name: str, names: Iterable[str]) -> TenfootError:
    """The error for a wrong name, with the nearest right one or else the choices."""
    choices = list(names)
    if close := abbreviations(name, choices) or nearest(name, choices):
        hint = f" Did you mean {listed(close, 'or')}?"
    elif len(choices) > _CHOICES_LISTED:
        hint = f" Choose from {', '.join(choices[:_CHOICES_LISTED])} and others."
    else:
        hint = f" Choose from {listed(choices, 'or')}." if choices else " There are none."
    return TenfootError(f"There is no {what} called {quoted(name)}.{hint}")


class FixedNames:
    """A base for a collection of names that never changes. `match` finds one at once, however many there are."""

    def __iter__(self) -> Iterator[str]:
        raise NotImplementedError

    @cached_property
    def first_with_key(self) -> dict[str, str]:
        return {key(name): name for name in reversed(list(self))}


def match(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that `name` means, as it is properly spelled."""
    wanted = key(name)
    if isinstance(names, FixedNames):
        return names.first_with_key.get(wanted)
    for each in names:
        if key(each) == wanted:
            return each
    return None


def may_mention(text: str, name: str) -> bool:
    """A quick look for the name's first long word. If this is false, nothing in the text has the name's key."""
    word = re.search("[a-z]{3,}", key(name))
    if word is None:
        return True
    spellings = [word[0], *(other for other, usual in _SPELLINGS.items() if usual == word[0])]
    folded = unicodedata.normalize("NFKC", text).casefold()
    return any(each in folded for each in spellings)


def names_in(text: str, names: Iterable[str]) -> list[str]:
    """The `names` that occur in the text. Longer names are matched first, as "Ann" is also in "Ann, the Bold"."""
    spelled = {name.casefold(): name for name in sorted(names, key=len, reverse=True)}
    found = re.findall(rf"(?<!\w)(?:{'|'.join(map(re.escape, spelled))})(?!\w)", text.casefold()) if spelled else []
    return [spelled[name] for name in dict.fromkeys(found)]


def choose(what: str, name: str, names: Collection[str]) -> str:
    found = match(name, names)
    if found is None:
        raise unknown(what, name, names)
    return found


def find(what: str, name: str, things: Mapping[str, T]) -> T:
    return things[name if name in things else choose(what, name, things)]


def pairs(words: Iterable[str]) -> dict[str, str]:
    """Reads `name=value` words."""
    found: dict[str, tuple[str, str]] = {}
    for word in words:
        name, equals, value = (part.strip() for part in word.partition("="))
        if not (name and equals):
            raise TenfootError(f"Expected name=value, with no spaces around the =, but found {quoted(word)}.")
        if key(name) in found:
            raise TenfootError(f"{name} is given twice.")
        found[key(name)] = name, value
    return dict(found.values())
