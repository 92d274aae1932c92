"""Reads the figures that a table's row gives a monster: "Hydra HD=5", "a 5 HD hydra", "2 orcs (hp 6, 4)"."""

import re
from typing import NamedTuple

_NUMBERS = r"\d{1,4}(?:[-+]\d{1,2})?\*{0,3}(?:, ?\d{1,4}\b(?! ?[a-z])){0,100}"
_FIGURE = (
    r"(?P<name>[^\W\d]\w{0,40}) ?= ?(?P<value>[^\s;()=]{0,400}[^\s;()=,.])"
    rf"|(?P<label>hd|hp|ac|thac0|ml):? ?(?P<after>{_NUMBERS})(?!\w)"
    r"|(?P<before>\d{1,4}) ?(?P<unit>hd|hp)\b"
)
_ONE = re.compile(rf"(?<!\w)(?:{_FIGURE})", re.I)
_BRACKETED_OR_ONE = re.compile(rf" ?\((?P<bracketed>[^()]{{1,400}})\)|,? (?:{_FIGURE})", re.I)
# Any other label is ambiguous. A printed AC, for one, may ascend or descend.
_LABELS = {"hd": "hit_dice", "hp": "hp"}


class Figure(NamedTuple):
    """`words` as the row has them, and as a `pair` such as "hp=4" if they can be read.

    `position` is where they stood, in the row without its figures.
    """

    words: str
    pair: str | None
    position: int


class WordsAndFigures(NamedTuple):
    words: str
    figures: list[Figure]


def set_figures_apart(text: str) -> WordsAndFigures:
    figures, words, done = [], "", 0
    for found in _BRACKETED_OR_ONE.finditer(text):
        if not (within := list(_ONE.finditer(found[0]))):
            continue
        words, done = words + text[done : found.start()], found.end()
        figures += [Figure(each[0], _as_a_pair(each), len(words)) for each in within]
        others = re.split("[,;]", _ONE.sub("", found["bracketed"] or ""))
        figures += [Figure(each.strip(), None, len(words)) for each in others if re.search(r"[^\W\d].*\d", each)]
    return WordsAndFigures(words + text[done:], figures)


def _as_a_pair(figure: re.Match[str]) -> str | None:
    if figure["name"]:
        return f"{figure['name']}={figure['value']}"
    name = _LABELS.get((figure["label"] or figure["unit"]).lower())
    return name and f"{name}={(figure['after'] or figure['before']).replace(' ', '')}"
