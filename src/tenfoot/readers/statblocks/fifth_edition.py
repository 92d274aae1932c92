"""Blocks of the fifth edition, whose labels have no colons and whose attacks are paragraphs."""

import re
from collections import Counter
from dataclasses import replace

from tenfoot.readers.abilities.finding_traits import is_played_beside_damage
from tenfoot.readers.abilities.passages import ATTACK_NUMBERS, HARM, LEAD_IN, name_at
from tenfoot.readers.statblocks.attack_names import without_ordinal
from tenfoot.readers.statblocks.statblock import MOST_ATTACKS, PrintedAttack
from tenfoot.readers.statblocks.values import DASHES, NUMBER_WORDS, Notes, plain, unwrapped
from tenfoot.rulebook.rules import Rules
from tenfoot.words import listed, singular

_LABELS = (
    r"Armor Class|AC|Hit Points|HP|Speed|Saving Throws|Skills|Gear|Senses|Languages|Challenge|CR"
    r"|(?:Damage |Condition )?(?:Vulnerabilities|Resistances|Immunities)"
)
_HEADINGS = r"traits|(?:bonus |legendary |mythic )?actions|reactions"
# A block that lacks a line must not run on into its own actions, or into the next block, in search of it.
_IN_THE_BLOCK = rf"(?!(?:• )?(?:Armor Class|AC) \d|#* ?(?i:{_HEADINGS})$)"
_LINE_OF_SCORES = rf"(?i:str|dex|con|int|wis|cha|mod|save|[\d+{re.escape(DASHES)}()|•\t ]){{0,200}}(?:\n|\Z)"
_STATISTICS = re.compile(
    r"(?m)^(?P<kind>(?:Tiny|Small|Medium|Large|Huge|Gargantuan) .{1,80}, .{1,60}\n+)?"
    r"(?:• )?(?:Armor Class|AC) \d.{0,200}\n+(?:• )?(?:Hit Points|HP) \d.{0,200}\n+(?:(?:• )?Speed .{0,200}\n)?"
    rf"(?P<scores>(?:{_IN_THE_BLOCK}(?!.{{0,60}}\. ).{{0,200}}\n){{0,40}}?(?=(?:• )?(?:Saving|Damage|{_LABELS})\b)"
    rf"|(?:{_LINE_OF_SCORES}){{1,40}})"
    rf"(?:(?:{_IN_THE_BLOCK}.{{0,300}}\n){{0,30}}?(?:• )?(?P<challenge>Challenge|CR) .*"
    rf"|(?:\n*{_IN_THE_BLOCK}(?:• )?(?:{_LABELS}) .*){{0,12}})"
)
_LABEL = re.compile(rf"(?m)^({_LABELS}) ")
_SCORE = re.compile(rf"\b\d+(?:\s*\(?[+{re.escape(DASHES)}]\d+\)?){{1,2}}")
_HEADING = re.compile(rf"(?im)^#* ?({_HEADINGS})$")

_WRAPPED = re.compile(r"\n(?=(?:Hit|Failure|Success|Response): )")
_LIMITED = re.compile(r"(?i)recharge|/day")
_HOW_MANY = rf"\b({'|'.join(NUMBER_WORDS)})\b"
_OTHER_WAYS_TO_COUNT = {
    r"\bonce\b(?= with)|\ban?(?= (?:\w+ ){1,3}attack\b)": "one",
    r"\btwice\b": "two",
    **{rf"\b{number}\b": word for number, word in enumerate(NUMBER_WORDS, 1)},
}
_OTHER_CHOICE = re.compile(rf"\bor (?:it |makes |{_HOW_MANY})|\bone of (?:which|the)")


def with_colons(text: str) -> str:
    labelled = _STATISTICS.sub(_labelled, text)
    return text if labelled == text else _WRAPPED.sub(" ", _HEADING.sub(r"\n\1.\n", labelled))


def _labelled(block: re.Match[str]) -> str:
    """The block with colons. With neither six scores nor a challenge, it is of another game, and is left as it is."""
    text, scores = block[0], _SCORE.findall(block["scores"]) or re.findall(r"(?<!\S)\d+\b", block["scores"])
    if len(scores) != 6 and not block["challenge"]:
        return text
    if len(scores) == 6:
        named = zip(("STR", "DEX", "CON", "INT", "WIS", "CHA"), map(unwrapped, scores), strict=True)
        text = text.replace(block["scores"], "".join(f"{name}: {score}\n" for name, score in named))
    if kind := block["kind"]:
        # As a sentence, "Large Giant, Chaotic Evil" is not taken for the name.
        text = text.replace(kind, f"{kind.strip().capitalize()}.\n")
    text = re.sub(r"\n+", "\n", text.replace("• ", ""))
    # The brackets keep "Stealth +6" and "Dex +5" from being taken for fields.
    return _LABEL.sub(r"\1: ", re.sub(r"(?m)^(Skills|Saving Throws) (.*)", r"\1 (\2)", text)) + "\n"


def attacks_in(prose: str, notes: Notes, rules: Rules) -> list[PrintedAttack]:
    leads = [found for each in prose.split("\n") if (found := LEAD_IN.match(plain(each)))]
    usual, limited, so_far = list[PrintedAttack](), list[PrintedAttack](), Counter[str]()
    for lead in leads:
        if numbers := ATTACK_NUMBERS.match(lead.string, lead.end()):
            attack = _attack(name_at(so_far[lead[1]], lead[1]), numbers, rules)
            so_far[lead[1]] += 1
            (limited if _LIMITED.search(lead[2] or "") else usual).append(attack)
    attacks = usual + limited
    if len(attacks) > MOST_ATTACKS:
        notes.cannot_read(f"attacks, as there are more than {MOST_ATTACKS}", prose)
        return []
    multiattack = next((lead.string[lead.end() :] for lead in leads if lead[1] == "Multiattack"), "")
    return _arranged(attacks, multiattack, notes) if attacks else []


def _attack(name: str, numbers: re.Match[str], rules: Rules) -> PrintedAttack:
    """Further dice, as in "plus 2d6 fire damage", are its rider if a trait will roll them. If not, they are summed."""
    summed: list[str] = []
    apart: list[str] = []
    for harm in HARM.finditer(numbers["harm"] or ""):
        dice = (harm[1] or harm[2]).replace("plus", "+").replace(" ", "")
        kind = harm[3].lower()
        if summed and is_played_beside_damage(f"{dice} {kind}", rules):
            apart.append(f"{dice} {kind}")
        else:
            summed.append(dice)
    return PrintedAttack(
        name,
        bonus=int(numbers["bonus"]),
        damage="+".join(summed) or None,
        rider=" + ".join(apart) or None,
        ranged=numbers["mode"] == "Ranged",
    )


def _arranged(attacks: list[PrintedAttack], multiattack: str, notes: Notes) -> list[PrintedAttack]:
    """The attacks in order of use: those that Multiattack names, then each of the others as an alternative."""
    routine = _routine(attacks, multiattack)
    if routine:
        notes.assumed.append(f"Its Multiattack is taken as {listed(f'{e.count} × {e.name}' for e in routine)}.")
    if more := re.search(r"also makes? [^.]*", multiattack) if routine else re.match(".+", multiattack):
        notes.cannot_read("Multiattack", more[0])
    routine = routine or attacks[:1]
    names = [each.name for each in routine]
    return routine + [replace(each, alternative=True) for each in attacks if each.name not in names]


def _routine(attacks: list[PrintedAttack], multiattack: str) -> list[PrintedAttack]:
    """The attacks that the Multiattack text names, with their counts. Empty if the text is not understood."""
    counted = [(count, _first_named(attacks, words)) for count, words in _counts(multiattack)]
    routine = [replace(attack, count=count) for count, attack in counted if attack]
    if not counted or counted[0][1]:
        return routine  # "One Bite attack and two Claw attacks."
    total = counted[0][0]
    if not routine:
        return [replace(attacks[0], count=total)]  # "Two melee attacks."
    return routine if sum(int(each.count) for each in routine) == total else []  # "Three attacks: one with its…"


def _counts(multiattack: str) -> list[tuple[int, str]]:
    """Each number in the first routine that it gives, and the words after that number."""
    text = multiattack.lower()
    for written, word in _OTHER_WAYS_TO_COUNT.items():
        text = re.sub(written, word, text)
    sentence = next(
        (each for each in text.split(". ") if re.search(f"(?:attacks|makes?) .{{0,40}}{_HOW_MANY}", each)), ""
    )
    if re.search("for each|as many", sentence):
        return []
    _, *parts = re.split(_HOW_MANY, _OTHER_CHOICE.split(sentence)[0])
    return [(NUMBER_WORDS.index(number) + 1, words) for number, words in zip(parts[::2], parts[1::2], strict=True)]


def _first_named(attacks: list[PrintedAttack], text: str) -> PrintedAttack | None:
    """The attack that the text names first, in full or else by one word, as "its stinger" names the Tail Stinger."""
    words = list(map(singular, re.findall("[a-z]+", text)))
    named = [
        (not set(name) <= set(words), min(places), place)
        for place, attack in enumerate(attacks)
        if (name := list(map(singular, re.findall("[a-z]+", without_ordinal(attack.name or "").lower()))))
        and (places := [words.index(each) for each in name if each in words and len(each) > 2])
    ]
    return attacks[min(named)[2]] if named else None
