"""Reads the words for one thing, such as "2 garnets worth 50 gp each". Whatever is not a detail is part of its name."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from tenfoot.things.lexicon import PLAIN, Lexicon, in_the_singular
from tenfoot.things.thing import MAX_COUNT, Thing

Details = dict[str, Any]

_SPELLED = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER_WORDS = {word: number for number, word in enumerate(_SPELLED, 1)} | {"twenty": 20, "a dozen": 12}
_DIGITS = r"[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}"
COUNT = rf"{_DIGITS}|{'|'.join(_NUMBER_WORDS)}"
# In "10 foot pole" the number is no count.
_MEASURES = r"ft|foot|feet|in|inch|yd|yards?|m|metres?|meters?|lbs?|kg|oz|handed"
_BONUS = r"[-+–−][0-9]{1,2}(?![0-9'%])"
_MONEY = rf"(?P<amount>(?:{_DIGITS})(?:\.[0-9]{{1,6}})?) ?(?P<coin>[^\W\d][\w.]*(?: (?:piece|coin)s?)?)"
_MEASURED = rf"(?P<amount>(?:{_DIGITS})(?:\.[0-9]{{1,6}})?)[ -]?(?P<unit>[^\W\d]+)\.?"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_ARTICLE = _pattern(r"^an? (?!dozen )")
_COUNT_FIRST = _pattern(rf"({COUNT})(?: ?(×) ?| ?x | (?!(?:{_MEASURES})\b))(\S.*)")
_COUNT_LAST = _pattern(r"(.+?) (?:[x×] ?([0-9]{1,9})|\(([0-9]{1,9})\))")
_COINS = _pattern(rf"(?:({COUNT}) ?(?:[x×] )?)?([^\W\d][\w. ]*)")
_WORTH_FIRST = _pattern(rf"{_MONEY} (?P<lot>worth of |in |of )?(?P<name>\S.*)")
_WEIGHT_FIRST = _pattern(rf"{_MEASURED} (?:of )?(?P<name>[^\W\d].*)")
_BRACKET_LAST = _pattern(r"(.*\S) ?\(([^()]*)\)")
# Where a detail can begin, outside brackets.
_DETAIL_STARTS = _pattern(
    r"(?:(?<![0-9]),|,(?![0-9]{3})|[:/]| [-–—]) ?| (?:with |(?=each |worth |valued |weighing |@)|(?=[-+–−][0-9]))"
)
_BONUS_FIRST = _pattern(rf"(?:^|(?<= ))({_BONUS}) (?!vs|versus|against|to )(?=[^\W\d])")
_BONUS_AFTER = _pattern(rf"(?<=[^\W\d]|['.)]) ?(\+[0-9]{{1,2}}|(?<= ){_BONUS})(?=$|,| of | \()")

_WORTH = _pattern(
    rf"(?:each )?(?:worth |valued at |value:? |@ ?)?(?:a total of (?P<total>))?{_MONEY}(?: value)?"
    r"(?: (?:each|apiece|ea\.?|(?P<in_all>in all|(?:in )?total|altogether)))?"
)
_WEIGHT = _pattern(rf"(?:weighs|weighing|weight:?) {_MEASURED}(?: each)?")
_AGAINST = _pattern(rf"({_BONUS}) (?:vs\.?|versus|against) ([^\W\d][^,()+]*)")
_NUMBERED = {
    "bonus": _pattern(rf"({_BONUS})"),
    "weight": _pattern(rf"(?:weighs|weight) ({_DIGITS})(?: coins?| cn)?(?: each)?"),
    "charges": _pattern(rf"({COUNT}) charges?(?: left| remaining)?"),
    "turns_left": _pattern(rf"({COUNT}) turns? left"),
}
_LOOKS = _pattern(r"looks like (?:an? )?(\S.*)")
_FLAGS = {"lit": "lit", "chosen": "chosen", "unnamed": "unnamed", "unidentified": "unnamed"}
_FLAG_FIRST = _pattern(r"(lit|unnamed|unidentified) (\S.*)")


@lru_cache(maxsize=8192)
def read_thing(text: str, lexicon: Lexicon = PLAIN) -> Thing:
    """The thing that these words mean. Any words mean some thing."""
    written = " ".join(text.split())
    words = _ARTICLE.sub("", written)
    if coins := _coins(words, lexicon):
        return replace(coins, written=written)
    details: Details = {}
    words = _without_details_after(words, details, lexicon)
    words, is_plural = _without_count(words, details, lexicon)
    words = _without_details_within(words, details, lexicon)
    count = details.setdefault("count", 1)
    if details.pop("in_all", False) and count:
        smallest = min(coin.worth for coin in lexicon.coins)
        details["worth"] = details["worth"] / count // smallest * smallest
    if len(details) <= 2 and (coins := _coins(words, lexicon)):
        return replace(coins, **details, written=written)
    is_unnamed = details.pop("unnamed", False)
    wording = {"for_several" if is_plural else "for_one": words}
    thing = Thing(in_the_singular(words), **details, **wording, written=written, lexicon=lexicon)  # type: ignore[arg-type]
    return replace(thing, looks=thing.usual_looks) if is_unnamed and not thing.looks else thing


def is_a_detail(words: str, lexicon: Lexicon) -> bool:
    """Whether these words only say more of some thing, as "+2 vs undead" and "worth 50 gp" do. Coins are a thing."""
    return bool(_detail(words, lexicon)) and not _coins(words, lexicon)


def _number(text: str) -> int:
    return _NUMBER_WORDS.get(text.lower()) or int(re.sub("[–−]", "-", text).replace(",", ""))


def _coins(words: str, lexicon: Lexicon) -> Thing | None:
    if (found := _COINS.fullmatch(words)) and (coin := lexicon.coin(found[2])):
        count = _number(found[1]) if found[1] else 1
        return Thing(coin.name, count, coin.worth, is_counted=bool(found[1]), lexicon=lexicon)
    return None


def _worth(found: re.Match[str], lexicon: Lexicon) -> Fraction | None:
    coin = lexicon.coin(found["coin"])
    return Fraction(found["amount"].replace(",", "")) * coin.worth if coin else None


def _weight(found: re.Match[str], lexicon: Lexicon) -> int | None:
    """In the game's own measure. None for a unit that it lacks, or a weight that would have to be rounded."""
    weight = Fraction(found["amount"].replace(",", "")) * (lexicon.weight_of(found["unit"]) or 0)
    return int(weight) if weight.denominator == 1 and 0 < weight <= MAX_COUNT else None


def _detail(words: str, lexicon: Lexicon) -> Details:
    """What one phrase, such as "7 charges", says. Empty if it is no detail."""
    if (found := _WORTH.fullmatch(words)) and (worth := _worth(found, lexicon)) is not None:
        return {"worth": worth} | ({"in_all": True} if found["in_all"] or found["total"] is not None else {})
    if (found := _WEIGHT.fullmatch(words)) and (weight := _weight(found, lexicon)):
        return {"weight": weight}
    if found := _AGAINST.fullmatch(words):
        return {"against": ((found[2].strip(), _number(found[1])),)}
    if found := _LOOKS.fullmatch(words):
        return {"looks": found[1]}
    for name, pattern in _NUMBERED.items():
        if found := pattern.fullmatch(words):
            return {name: _number(found[1])}
    return {_FLAGS[words.lower()]: True} if words.lower() in _FLAGS else {}


def _note(details: Details, more: Details) -> bool:
    """Adds a detail that stands before those noted so far. One that is said twice is left in the name."""
    if "against" in more:
        more = {"against": more["against"] + details.pop("against", ())}
    if not more or more.keys() & details.keys():
        return False
    details.update(more)
    return True


def _without_details_after(words: str, details: Details, lexicon: Lexicon) -> str:
    """Takes details off the end, whether they are in brackets or follow a comma or a word such as "worth"."""
    while True:
        if "count" not in details and (last := _COUNT_LAST.fullmatch(words)) and not _COUNT_FIRST.fullmatch(words):
            words = last[1]
            details.update(count=int(last[2] or last[3]), is_counted=True)
        elif bracket := _BRACKET_LAST.fullmatch(words):
            phrases = re.split(r"[,;] |;|,(?![0-9]{3})", bracket[2])
            others = [each for each in reversed(phrases) if not _note(details, _detail(each.strip(), lexicon))]
            if others:
                return words if len(others) == len(phrases) else f"{bracket[1]} ({', '.join(reversed(others))})"
            words = bracket[1]
        else:
            starts = (each for each in _DETAIL_STARTS.finditer(words, max(1, len(words) - 100)))
            start = next((each for each in starts if _note(details, _detail(words[each.end() :], lexicon))), None)
            if start is None:
                return words
            words = words[: start.start()].rstrip(", ") or words[: start.start()]


def _without_count(words: str, details: Details, lexicon: Lexicon) -> tuple[str, bool]:
    """The words after any count, and whether they are the writer's plural."""
    is_measured = _worth_first(words, lexicon) or _weight_first(words, lexicon)
    first = None if "count" in details or is_measured else _COUNT_FIRST.fullmatch(words)
    if first:
        words = first[3]
        details.update(count=_number(first[1]), is_counted=True)
    if details.get("count", 1) == 1 or (first and first[2]):
        return words, False
    # In "2 x onyx" and "torch (6)" the name is the singular.
    is_plain = first is not None and first.start(3) == first.end(1) + 1
    return words, is_plain or in_the_singular(words) != words


def _worth_first(words: str, lexicon: Lexicon) -> re.Match[str] | None:
    """Matches "500 gp ruby", but not "100 gold rings"."""
    found = _WORTH_FIRST.fullmatch(words)
    coin = lexicon.coin(found["coin"]) if found else None
    if found and coin and (found["lot"] or " " in found["coin"] or found["coin"].lower().replace(".", "") == coin.name):
        return found
    return None


def _weight_first(words: str, lexicon: Lexicon) -> re.Match[str] | None:
    """Matches "200 lbs of cloth", but not "5 lbs of gold", which would be left as one coin."""
    found = _WEIGHT_FIRST.fullmatch(words)
    return found if found and _weight(found, lexicon) and not _coins(found["name"], lexicon) else None


def _without_details_within(words: str, details: Details, lexicon: Lexicon) -> str:
    while (flag := _FLAG_FIRST.fullmatch(words)) and _note(details, _detail(flag[1], lexicon)):
        words = flag[2]
    if (found := _worth_first(words, lexicon)) and _note(details, {"worth": _worth(found, lexicon)}):
        words = found["name"]
    if (found := _weight_first(words, lexicon)) and _note(details, {"weight": _weight(found, lexicon)}):
        words = found["name"]
    main = words.partition("(")[0]
    if (bonus := _BONUS_AFTER.search(main.rstrip()) or _BONUS_FIRST.search(main)) and "bonus" not in details:
        details["bonus"] = _number(bonus[1])
        words = words[: bonus.start()] + words[bonus.end() :]
    return words
