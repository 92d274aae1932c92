"""Users' text, kept as text in Markdown."""

import re

from tenfoot.words import printable


def escaped(text: str) -> str:
    plain = re.sub(r"[\\`*_\[\]<>|~&#]", r"\\\g<0>", printable(" ".join(text.split())))
    return re.sub(r"^([0-9]*)([-+.)=])(?=\s|$|[-=])", r"\1\\\2", plain)
