"""Finds what "each" means, and how many there are: "Six coffins line the wall. Each holds a skeleton."."""

import re

from tenfoot.frozen import frozen
from tenfoot.readers.creatures.mentions import AMOUNT, as_a_count
from tenfoot.readers.creatures.vocabulary import JOINERS, MEASURES, NUMBERS
from tenfoot.words import singular

# What "each" is of, where the words do not name it.
UNNAMED = "one"
# How far to look for the rest of a sentence, and for the number of those that it speaks of.
_SENTENCE_REACH, _COUNT_REACH = 200, 1500

_SEVERAL = "|".join(sorted((word for word, number in NUMBERS.items() if number > 1), key=len, reverse=True))
_COUNT = rf"{AMOUNT}|\d{{1,3}}|{_SEVERAL}"
_WORD = rf"(?!(?:{JOINERS}|{MEASURES})\b)[^\W\d][\w-]*"
_HOLDS = r"(?:contain|hold|house|hide|conceal|wear|keep|ride|lead|release|yield)s?|carr(?:y|ies)|ha(?:s|ve)"
_HOLDS += r"|(?:is|are) (?:(?:occupied|guarded|inhabited|ridden) by|filled with|home to)"
_HOLDING = r"(?:contain|hold|hous|hid|conceal|wear|rid|lead|carry)ing|(?:\w+ed )?with|(?:occupied|guarded|ridden) by"
_STAYS = r"is|are|(?:stand|lie|sit|lurk|wait|rest|sleep|hide|nest|hang)s?"
_WHERE = "in|inside|within|on|atop|under|behind|beside|at|from|out of"
_NOUN = rf"(?:(?!(?:{_HOLDS}|{_HOLDING}|{_STAYS})\b){_WORD}\b(?: |\b)){{0,3}}?"
_EACH = (
    rf"\b(?:each|every)\b(?! (?:time|turn|round|day|night|hour|minute)\b)"
    rf"(?! other\b(?! {_WORD} (?:{_HOLDS})\b))(?: one\b)?"
    rf"(?: of (?:them|which|(?:the|these|those)(?: (?P<count>{_COUNT}))?)\b)? ?(?P<noun>{_NOUN})"
)
_NEW_CLAUSE = rf", (?:and|but|while) (?!\d)|(?:,| and| but| while) (?:the|one|{_WHERE})\b|\b(?:guards?|{_STAYS}) an?\b"
_SAME_CLAUSE = rf"(?:(?!{_NEW_CLAUSE})[^;])*"
_BEFORE = [
    re.compile(rf"{_EACH} ?\b(?:{_HOLDS}) (?P<gap>{_SAME_CLAUSE})\Z", re.I),
    re.compile(rf"{_EACH} ?\b(?:{_HOLDING}) (?P<gap>(?:(?!{_NEW_CLAUSE})[^,;])*)\Z", re.I),
    re.compile(rf"\b(?:{_WHERE}) {_EACH}[,:]? ?(?:there )?\b(?:{_STAYS}) (?P<gap>{_SAME_CLAUSE})\Z", re.I),
    re.compile(rf"\b(?:{_WHERE}) {_EACH}[,:] (?P<gap>)\Z", re.I),
]
_ENDS_THE_NOUN = rf"(?= ?(?:[^\w\s-]|\Z|(?:{JOINERS}|{_STAYS}|{_HOLDS}|\w+ing)\b))"
_AFTER = [
    re.compile(
        rf"(?: \([^()]*\))?(?: (?!and\b)[\w-]+){{0,3}}? (?:{_WHERE}|guards?|occup(?:y|ies)) {_EACH}{_ENDS_THE_NOUN}",
        re.I,
    ),
    re.compile(rf" per (?!(?:{MEASURES}|day|night|hour|week)\b)(?P<noun>{_WORD})", re.I),
]
_OPENS_WITH_EACH = re.compile(rf"\s*{_EACH}{_SAME_CLAUSE}\Z", re.I)
_HOLDS_SO_MANY = re.compile(rf"(?P<noun>{_WORD}s),? (?:{_HOLDS}|{_HOLDING}|of) \Z", re.I)
_COUNTED = re.compile(
    rf"(?P<opening>\b(?:the|these|those|of) )?(?<![\w,.'’-])(?P<count>{_COUNT}) "
    rf"(?=(?P<words>{_WORD}(?:,? {_WORD}){{0,3}}))",
    re.I,
)
_SENTENCE_END = re.compile(r"[.!?]\s|\n")
_SOME_OF_THEM = re.compile(r"\b(?:other|remaining)\b", re.I)


@frozen
class Holders:
    """Things such as coffins, each of which has something. `count` is a number or dice, or None if it is not plain."""

    noun: str
    count: str | None

    @property
    def doubt(self) -> str:
        return f"the text gives that for each {self.noun}"

    def times(self, amount: str) -> str | None:
        """How much they have in all, if each has this number or these dice. None if that cannot be said."""
        if self.count is None or not self.count.isdecimal():
            return self.count if amount == "1" else None
        if amount.isdecimal():
            return str(int(amount) * int(self.count))
        if not (dice := re.fullmatch(r"(\d*)[dD](\d+)(?:([-+])(\d+))?", amount)):
            return None
        more = f"{dice[3]}{int(dice[4]) * int(self.count)}" if dice[3] else ""
        return f"{int(dice[1] or 1) * int(self.count)}d{dice[2]}{more}"


def holders_of(words: str, start: int, end: int, *, directly: bool = False) -> Holders | None:
    """What has `words[start:end]` each, if anything does. Unless `directly`, it can be on something that they have."""
    before = _SENTENCE_END.split(words[max(0, start - _SENTENCE_REACH) : start])[-1]
    after = _SENTENCE_END.split(words[end : end + _SENTENCE_REACH])[0]
    if not re.search(r"(?i)\b(?:each|every|per|apiece)\b", f"{before} {after}"):
        return None
    for found in filter(None, (pattern.search(before) for pattern in _BEFORE)):
        if not (directly and found["gap"]) or found["gap"].endswith((" and ", ", ")):
            return _holders(found, words, start - len(before) + found.start())
    for found in filter(None, (pattern.match(after) for pattern in _AFTER)):
        return _holders(found, words, start)
    if re.match(r" (?:each|apiece)\b", after) and (named := _HOLDS_SO_MANY.search(before)):
        return _holders(named, words, start)
    # The sentence is about each of something, in words that are not understood.
    return Holders(UNNAMED, None) if _OPENS_WITH_EACH.match(before) else None


def _holders(found: re.Match[str], words: str, at: int) -> Holders:
    """`at` is where the phrase that was `found` stands in the words."""
    earlier, later = words[max(0, at - _COUNT_REACH) : at], words[at : at + _COUNT_REACH]
    noun = "".join(found["noun"].split()[-1:]).lower()
    if count := found.groupdict().get("count"):
        return Holders(_one(noun) or UNNAMED, as_a_count(count))
    if noun:
        is_some = _SOME_OF_THEM.search(found["noun"])
        return Holders(_one(noun), None if is_some else _number_of(noun, earlier + later))
    # With no noun, it is of those that were spoken of last.
    sentence = next((each for each in reversed(_SENTENCE_END.split(earlier)) if each.strip()), "")
    if (subject := re.search(r"(\w+s),? \Z", sentence)) and _is_plural(noun := subject[1].lower()):
        return Holders(_one(noun), _number_of(noun, earlier))
    spoken_of = _counted(sentence)
    return spoken_of[0] if len(spoken_of) == 1 else Holders(UNNAMED, None)


def _number_of(noun: str, words: str) -> str | None:
    """How many of these the words count, if they do so once."""
    counts = [each for each in _counted(words) if each.noun == _one(noun)]
    return counts[0].count if len(counts) == 1 else None


def _counted(words: str) -> list[Holders]:
    """Each plural that has a number. "The six coffins" is passed over if they were counted before."""
    counted: list[Holders] = []
    for found in _COUNTED.finditer(words):
        if not (noun := next(filter(_is_plural, re.split(",? ", found["words"].lower())), None)):
            continue
        opening = (found["opening"] or "").strip().lower()
        # "Two rows of six coffins" does not say how many there are in all.
        holders = Holders(_one(noun), None if opening == "of" else as_a_count(found["count"]))
        if not (opening and holders in counted):
            counted.append(holders)
    return counted


def _one(word: str) -> str:
    return re.sub(r"(?<=\w{3})men$", "man", re.sub("agi$", "agus", singular(word)))


def _is_plural(word: str) -> bool:
    return _one(word) != word
