"""Finds which of a room's words are treasure. What they mean is left to the reader of things."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tenfoot.adventures.adventure import Monsters, Span, Treasure
from tenfoot.readers.adventures.holders import UNNAMED, Holders, holders_of
from tenfoot.readers.adventures.spelled_numbers import SPELLED, with_count_in_figures
from tenfoot.readers.creatures.vocabulary import JOINERS, NUMBERS
from tenfoot.readers.outline.prose import Prose, sentences
from tenfoot.things.lexicon import Lexicon
from tenfoot.things.lists import read_hoard
from tenfoot.things.reading import read_thing
from tenfoot.words import key, singular

_NUMBER = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}(?:\.\d{1,2})?"
_DICE = r"\d{0,2}d\d{1,3}(?: ?[-+x×] ?\d{1,4}(?:,\d{3})?)?"
_COUNT = rf"{_DICE}|{_NUMBER}|{SPELLED}|an?"
_MONEY = re.compile(
    rf"(?<![\w,.'’])(?:(?P<dice>{_DICE})|{_NUMBER}|{SPELLED}(?= (?:[a-z]p|\w+ (?:piece|coin)s?)\b))"
    r" ?(?P<coin>[a-z]\.p\b\.?|[a-z]+)(?P<pieces> (?:piece|coin)s?)?\b",
    re.I,
)
# After these a comma leads to a price, as in "3 gems, 50 gp each". After "3 orcs" it leads to what each one has.
_VALUABLES = "gems|gemstones|jewels|stones|pearls|rubies|opals|garnets|emeralds|sapphires|diamonds|rings|ingots"
_PARTS = re.compile(
    rf"\([^()]*\)|\b(?:{_VALUABLES}), (?=[\d,]+ ?[a-z]+ (?:each|ea|apiece)\b)"
    rf"|(?P<cut>(?:[;:|]|,(?!\d{{3}}))(?! (?:each |all )?(?:worth|valued|\+\d vs))(?: and)?"
    r"|(?<!hundred)(?<!thousand) (?:and|plus|&|as well as)"
    rf"(?= (?:(?:{_COUNT}|some|his|her|its|their)\b|[+\d]|(?-i:[A-Z])))"
    r"|(?<=\)) and| (?:contain(?:s|ing)?|hold(?:s|ing)?|filled with|full of)\b)",
    re.I,
)
_PRICED = re.compile(
    r"(?:\b(?:worth|valued?(?: at)?:?)(?: about| around| a total of)?|\((?:[^()]*, )?| [-–—@]|,) ?\Z", re.I
)
_AFTER_A_PRICE = re.compile(r"(?: (?:each|apiece|ea|in all|(?:in )?total|value)\b)?", re.I)
_OPENS_A_THING = re.compile(
    rf"(?<![\w,(+-])(?:(?:{_COUNT}) |(?:the|some|his|her|its|their) (?P<after>))(?!f(?:oo|ee)?t\b)", re.I
)
_DESCRIBES = re.compile(
    r"(?<!chest )(?<!box )(?<!sack )(?<!bag )(?<!pouch )\b(?:of|with|in|on|like|from|by|as) \Z", re.I
)
_BEFORE_A_THING = re.compile(r".*\b(?:is|are|lies?|finds?|wears?|wearing|carr(?:y|ies)|ha(?:s|ve)) ", re.I)
_IS_NOT_HERE = re.compile(
    r"\b(?:reward|bounty|costs?|pays?|paid|offers?|will give|bribe|toll|fee|demands?|charges|buys?|hoard total)\b", re.I
)
# A semicolon before a new subject, and not before the next thing of a list.
_NEXT_CLAUSE = re.compile(r"; (?=(?:the|he|she|it|they|his|her|its|their|but|if)\b)(?![^()]*\))", re.I)
_FOR_THEM_ALL = re.compile(r"\b(?:pair|set|lot|together|both|all|total)\b", re.I)
_BARE_EACH = re.compile(r"(?P<earlier>[^.!?\n]*)[.!?]\s+Each (?:one )?(?:has|(?P<carries>carries)) [^.!?\n]*\Z")
_ENDS_A_NAME = rf"(?! (?:{JOINERS})\b)"
_NAME = rf"[\w'’-]+(?:{_ENDS_A_NAME} (?![a-z]+(?<!s)s\b)[\w'’-]+){{0,2}}"
_WORTH_FIRST = re.compile(rf" (?:worth of|in(?= (?:gems|jewel|coins))) {_NAME}", re.I)
_ARMS = ("sword", "blade", "shield", "mail", "armour", "armor", "ring", "cloak", "helm")
_ALSO_PLAIN = ("ring", "rod", "staff")
_LISTED = re.compile(r"(?im)^(?:hidden )?(?:treasure|loot|hoard)[:.] ?")
_IS_PROSE = re.compile(r"\b(?:is|are|ha(?:s|ve)|there|they|will|can|if|lies?)\b", re.I)
_HIDDEN = re.compile(r"\b(?:hidden|hides|concealed|conceals|buried|secret|false bottom|loose stone)\b", re.I)
# In "500g of flour" and "weighs 500g" the letter is no coin.
_WEIGHED = re.compile(r"\bweigh\w* \||\| of ", re.I)
_EACH = re.compile(r"\beach\b|\bapiece\b", re.I)
# How far before some coins an "each" can stand, and still be about them.
_EACH_REACH = 25
_MORE_COINS_EACH = re.compile(rf" and (?:{_DICE}|{_NUMBER}) ?[a-z]{{2}} (?:each|apiece)\b", re.I)
_SOME_OF_THEM = re.compile(rf"the (?:(?P<rest>rest|remainder|others)|(?P<count>\d{{1,3}}|{'|'.join(NUMBERS)})) ", re.I)
_PAGE_REFERENCE = re.compile(r"(?<=\()[a-z]+ \d+(?:, |(?=\)))", re.I)


_FILLER = re.compile(
    rf"{_PAGE_REFERENCE.pattern}|(?<=worth )(?:about|around) |(?:(?:which|that) )?(?:is|are) (?=worth)", re.I
)


# "Rugs (4 worth 50 gp each; the rest are rags)" are 4 rugs of that worth.
_COUNT_IN_BRACKETS = re.compile(
    r"(?P<name>[^\d(][^(]*) \((?P<count>\d+) (?:at|worth) (?P<price>[^;)]+? each)\b.*\)", re.I
)


class _Find(NamedTuple):
    """Some words that are one thing, or a stack. `dice` say how many, where `words` do not."""

    start: int
    end: int
    words: str
    dice: str | None = None


def treasure_in(prose: Prose, words: str, monsters: Sequence[Monsters], lexicon: Lexicon) -> tuple[Treasure, ...]:
    """The treasure in a room: coins, whatever has a price or is magic, and all that is listed after "Treasure:"."""
    found, magic = [], _magic_item(lexicon)
    for sentence, bearers in _with_bearers(sentences(words), monsters):
        label = _LISTED.match(words, sentence.start())
        bargain = _start_of_bargain(sentence)
        is_a_list = bool(label) and not _IS_PROSE.search(sentence[0])
        for start, end in _parts(words, label.end() if label else sentence.start(), sentence.end()):
            part = words[start:end]
            if _IS_NOT_HERE.search(part) or start >= bargain:
                continue
            for each in _finds(part, magic, lexicon, is_listed=is_a_list):
                place = start + each.start, start + each.end
                holders = _holders(words, place, monsters)
                is_each_s = (
                    holders or _EACH.search(part, each.start - _EACH_REACH) or _MORE_COINS_EACH.match(words, end)
                )
                if is_each_s and read_thing(each.words, lexicon).is_coin and not (holders and holders.count):
                    holders = _as_bearers(holders, bearers, monsters)
                elif not holders and _lacks_its_count(each, lexicon):
                    holders = Holders(UNNAMED, None)
                span = Span(*prose.written_at(*place))
                treasure = Treasure(each.words, each.dice, hidden=bool(_HIDDEN.search(sentence[0])), span=span)
                found.append(_in_all(treasure, holders, lexicon) if holders else treasure)
    return tuple(_without_repeats(found))


def _start_of_bargain(sentence: re.Match[str]) -> int:
    """Where the clause starts that speaks of a reward or a price to pay. If none does, where the sentence ends."""
    if not (found := _IS_NOT_HERE.search(re.sub("hoard total.*", "", sentence[0]))):
        return sentence.end()
    breaks = [each.start() for each in _NEXT_CLAUSE.finditer(sentence[0]) if each.start() < found.start()]
    return sentence.start() + max(breaks, default=0)


def _lacks_its_count(find: _Find, lexicon: Lexicon) -> bool:
    """Whether it has a price for each, and nothing says of how many."""
    return bool(_EACH.search(find.words)) and not find.dice and not read_thing(find.words, lexicon).is_counted


def _without_repeats(found: Sequence[Treasure]) -> Iterator[Treasure]:
    """A thing that is spoken of again with no count, as in "her wand of cold", is the same thing."""
    seen = set()
    for each in found:
        name = re.sub(r"^an? ", "", each.words.lower())
        if name not in seen or each.dice or name != each.words.lower() or name[:1].isdecimal():
            yield each
        seen.add(name)


def _parts(words: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The items of a sentence, as far as commas and words such as "and" part them."""
    for found in _PARTS.finditer(words, start, end):
        if found["cut"]:
            yield start, found.start()
            start = found.end()
    yield start, end


def _finds(part: str, magic: re.Pattern[str], lexicon: Lexicon, *, is_listed: bool) -> list[_Find]:
    listed = part.strip(" .")
    if (
        is_listed
        and len(re.sub(r"\(.*\)", "", listed).split()) <= 6
        and not re.search(r"(?i)\d*d\d|\btype\b|^n/?a$|^no\b", listed)
    ):
        things = read_hoard(_PAGE_REFERENCE.sub("", listed).replace(" ()", ""), lexicon).things
        if len(things) == 1 and (things[0].worth is not None or not any(_with_money(part, lexicon))):
            return [_Find(part.index(listed), part.index(listed) + len(listed), things[0].words)]
    finds = list(_with_money(part, lexicon))
    others = [*_with_a_bonus(part, lexicon), *(_Find(*each.span(), each[0]) for each in magic.finditer(part))]
    for other in others:
        if not any(each.start < other.end and other.start < each.end for each in finds):
            finds.append(other)
    return sorted(finds, key=lambda each: each.start)


def _with_money(part: str, lexicon: Lexicon) -> Iterator[_Find]:
    """Coins, and things that have a price."""
    done = 0
    for money in _MONEY.finditer(part):
        coin = lexicon.coin(money["coin"])
        if not coin or money.start() < done:
            continue
        before, after = part[done : money.start()], part[money.end() :]
        if len(money["coin"]) == 1 and _WEIGHED.search(f"{before[-12:]}|{after[:4]}"):
            continue
        is_spelled_out = len(money["coin"].replace(".", "")) > len(coin.name) and not money["pieces"]
        start, end = money.span()
        name = None
        if (price := _PRICED.search(before)) and (named := _start_of_name(before[: price.start()])) is not None:
            if money["dice"]:
                continue
            closed = re.match(r"[^()]*\)", after) if before.count("(") > before.count(")") else None
            if closed and "(" in before[named : price.start()] and _has_money(closed[0], lexicon):
                # The brackets list several things, each with its price.
                named, closed = before.rindex("(") + 1, None
            name = re.sub(r" ?\([^()]*\Z", "", before[named : price.start()])
            start, end = done + named, end + len((closed or _AFTER_A_PRICE.match(after) or [""])[0])
        elif price:
            continue
        elif named_after := _WORTH_FIRST.match(after) or (
            re.search(r"\ban? \Z", before, re.I) and re.match(f" {_NAME}", after)
        ):
            end += len(named_after[0])
        elif is_spelled_out and re.match(rf"{_ENDS_A_NAME} [a-z]", after):
            # In "3 silver cups" the metal is no coin.
            continue
        words = _FILLER.sub(
            "", re.sub(r"(?i)^(?:it|they|these|this|each)(?= (?:is|are) )", "treasure", part[start:end])
        )
        if some := _COUNT_IN_BRACKETS.fullmatch(words):
            words = some.expand(r"\g<count> \g<name> (\g<price>)")
        words = _with_plain_count(words, lexicon)
        if name and read_thing(words, lexicon).worth is None:
            words = _with_plain_price(name, money[0], part[start + len(name) : end], lexicon)
        dice = money["dice"] and re.sub("^d", "1d", money["dice"].lower())
        yield _Find(start, end, coin.name if dice else words, dice)
        done = end


def _has_money(words: str, lexicon: Lexicon) -> bool:
    return any(lexicon.coin(each["coin"]) for each in _MONEY.finditer(words))


def _with_plain_count(words: str, lexicon: Lexicon) -> str:
    """The words, with their count in figures if the reader of things would otherwise get it wrong."""
    plain = with_count_in_figures(words)
    return words if read_thing(plain, lexicon).count == read_thing(words, lexicon).count else plain


def _with_plain_price(name: str, money: str, remark: str, lexicon: Lexicon) -> str:
    """A thing whose price is lost in a `remark`, such as "(30 gp for the pair)", in words that keep the price."""
    name = _with_plain_count(re.sub(r"(?i)\b(?:is|are) ?\Z", "", name).strip(), lexicon) or "treasure"
    share = " each" if _EACH.search(remark) else " in all" if _FOR_THEM_ALL.search(remark) else ""
    return f"{name} ({with_count_in_figures(money)}{share})"


def _start_of_name(before: str) -> int | None:
    """Where the thing starts whose name these words end with: at the last "a" or count that does not describe it."""
    openings = [each for each in _OPENS_A_THING.finditer(before) if before[each.end() :].strip()]
    verb = _BEFORE_A_THING.match(before.rstrip())
    own = [each for each in openings if not _DESCRIBES.search(before[: each.start()])]
    # In "along with an icon of a king", all describe something, but the king only tells what the icon is of.
    wholes = [each for each in openings if not before[: each.start()].endswith("of ")]
    opening = (own or wholes or openings)[-1] if openings else None
    start = (
        (opening.start() if opening["after"] is None else opening.end())
        if opening
        else len(before) - len(before.lstrip())
    )
    start = max(start, verb.end()) if verb and before[verb.end() :].strip() else start
    return start if re.search(r"[^\W\d]", before[start:]) and len(before[start:].split()) <= 16 else None


def _with_a_bonus(part: str, lexicon: Lexicon) -> Iterator[_Find]:
    """Weapons and armour such as "+1 mace" or "shield +2". The fewest words that name one are taken."""
    for bonus in re.finditer(r"(?<![\w)])\+\d\b(?! to\b| ?\()", part):
        before = [each.start() for each in re.finditer(r"\b[^\W\d][\w'’-]* ", part[: bonus.start()])][-2:]
        rest = re.split(rf" (?!of\b)(?:{JOINERS})\b", part[bonus.end() :], maxsplit=1)[0]
        after = [bonus.end() + each.end() for each in re.finditer(r" [\w'’-]+", rest)][:3]
        against = re.match(rf", \+\d vs\.? {_NAME}", part[bonus.end() :])
        spans = [(start, bonus.end() + len(against[0] if against else "")) for start in before]
        spans += [(bonus.start(), end) for end in reversed(after)]
        things = ((span, read_thing(part[slice(*span)], lexicon)) for span in spans)
        if span := next((span for span, thing in things if thing.bonus and (thing.kind or thing.sort in _ARMS)), None):
            yield _Find(*span, part[slice(*span)])


def _magic_item(lexicon: Lexicon) -> re.Pattern[str]:
    """Matches "2 potions of healing" and "a sleep scroll". A ring or a staff must be of something that sounds magic."""
    always = "|".join(each for each in lexicon.magic if each not in _ALSO_PLAIN) or "(?!)"
    maybe = "|".join(each for each in lexicon.magic if each in _ALSO_PLAIN) or "(?!)"
    return re.compile(
        rf"(?:\b(?:{_COUNT}) )?\b(?:(?:{always})s? of {_NAME}(?: from \w+(?<!the)| to (?-i:[A-Z])\w+| spells\b)?"
        rf"|(?:{maybe}) of (?=(?-i:[A-Z])|\w+(?:ing|ion|ity|ance)\b){_NAME})"
        rf"|\b(?:{_COUNT}) (?:healing|spell|magic\w*) (?:{always})s?\b"
        rf"|(?:\ban? )?\b(?:healing|spell) (?:{always})\b",
        re.I,
    )


def _with_bearers(
    found: Iterable[re.Match[str]], monsters: Sequence[Monsters]
) -> Iterator[tuple[re.Match[str], int | None]]:
    """Each sentence, and how many monsters an "each" in it would mean, if that is plain.

    It is all of them, unless the sentence opens with some, as in "The two largest", or with "The rest".
    """
    everyone = int(monsters[0].count) if len(monsters) == 1 and monsters[0].count.isdecimal() else None
    singled_out = 0
    for sentence in found:
        some = _SOME_OF_THEM.match(sentence[0].lstrip())
        if not (everyone and some):
            yield sentence, everyone
        elif some["rest"]:
            yield sentence, everyone - singled_out
        else:
            singled_out = min(everyone, NUMBERS.get(some["count"].lower()) or int(some["count"]))
            yield sentence, singled_out


def _holders(words: str, place: tuple[int, int], monsters: Sequence[Monsters]) -> Holders | None:
    """What has this treasure each. If that is a kind of monster, there are as many as were found in the room."""
    holders = holders_of(words, *place)
    named = [each for each in monsters if holders and holders.noun in key(each.name).replace(",", "").split("-")]
    if holders and holders.count is None and len(named) == 1 and not named[0].doubt:
        return replace(holders, count=named[0].count)
    # After "The orcs have stacked six kegs", "Each carries" is of the orcs, and "Each has" could be of either.
    bare = _BARE_EACH.search(words[max(0, place[0] - 300) : place[0]]) if holders and not named else None
    if holders and holders.noun != UNNAMED and bare and _speaks_of(bare["earlier"], monsters):
        return Holders(UNNAMED, None) if bare["carries"] else Holders(f"{holders.noun} or monster", None)
    return holders


def _speaks_of(words: str, monsters: Sequence[Monsters]) -> bool:
    names = {key(each.name).split("-")[-1] for each in monsters}
    return any(singular(word) in names for word in re.findall(r"\w+", words.lower()))


def _as_bearers(holders: Holders | None, bearers: int | None, monsters: Sequence[Monsters]) -> Holders | None:
    """Coins that are said to be "each", with no word of what, are each monster's."""
    if holders and holders.noun != UNNAMED:
        return holders
    is_known = bearers and not monsters[0].doubt
    return Holders("monster", str(bearers) if is_known else None) if monsters else holders


def _in_all(treasure: Treasure, holders: Holders, lexicon: Lexicon) -> Treasure:
    if not (holders.count or "").isdecimal():
        return replace(treasure, doubt=holders.doubt)
    if treasure.dice:
        return replace(treasure, dice=holders.times(treasure.dice) or f"({treasure.dice})*{holders.count}")
    thing = read_thing(treasure.words, lexicon)
    return replace(treasure, words=thing.changed(count=int(holders.times(str(thing.count)) or 1)).words)
