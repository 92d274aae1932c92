"""What a condition does, in words."""

from tenfoot.rulebook.effects.conditions import Condition
from tenfoot.words import listed, spoken

_DEEDS = {"harm its source": "harm what caused it"}


def what_it_does(condition: Condition) -> str:
    """The book's own `about`. Failing that, whatever can be read from the condition's other keys."""
    section = condition.section
    outcome = "Out of action." if section.puts_out else "Fatal, unless it is cured." if section.fatal else ""
    from_keys = f"{what_shows_in_play(condition)} {outcome}".strip()
    return section.about or from_keys or (f"Counts as {listed(section.counts_as)}." if section.counts_as else "")


def what_shows_in_play(condition: Condition) -> str:
    """Only what its bearer would learn from their own rolls, and from what they are not let do."""
    section = condition.section
    deeds = [_DEEDS.get(deed, deed) for deed in section.cannot]
    sentences = [f"Cannot {listed(deeds, 'or')}."] if deeds else []
    sentences += [f"Cannot take off: {listed(section.keeps_on, 'or')}."] if section.keeps_on else []
    sentences += [f"{_signed(amount)} to {spoken(name.replace('.', ' '))}." for name, amount in section.adds.items()]
    for edge, checks in (("Advantage", section.advantage), ("Disadvantage", section.disadvantage)):
        sentences += [f"{edge} on {listed(map(spoken, checks))}."] if checks else []
    return " ".join(sentences)


def _signed(amount: str) -> str:
    return f"{int(amount):+}" if amount.lstrip("+-").isdecimal() else "A change"
