"""Tenfoot's messages are written for a terminal. Here they are put for someone who has only boxes and buttons."""

import re

from tenfoot.errors import TenfootError
from tenfoot.words import capital, printable, spoken

_ANYWAY = re.compile(r"\bsay --anyway\b")
_FLAG_ASIDE = re.compile(r" \(--[a-z-]+\)|, (?:with|so leave out) --[a-z-]+")
_CLOSING_ADVICE = re.compile(r"(?<=[.?]) [^.?]*(?:`|(?<= )--[a-z]|: tenfoot ).*$", re.MULTILINE)
# In quotes, name=... is what to type into a box, and stays.
_BLANK_TO_FILL = re.compile(r'\b(\w+)=\.\.\.(?!")')
_CHECK_THAT_NEEDS = re.compile(r"^[a-z][\w-]*(?= needs \w+=\.\.\.)")


def without_commands(text: str) -> str:
    """Without any closing advice on what to type in a terminal."""
    return _CLOSING_ADVICE.sub("", text)


def in_words(error: TenfootError) -> str:
    text = _ANYWAY.sub("choose “Anyway”", str(error))
    text = without_commands(_FLAG_ASIDE.sub("", text))
    text = _CHECK_THAT_NEEDS.sub(lambda found: capital(spoken(found[0])), text)
    return printable(_BLANK_TO_FILL.sub(lambda found: f"“{capital(spoken(found[1]))}”", text))
