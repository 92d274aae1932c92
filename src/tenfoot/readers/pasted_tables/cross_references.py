"""The ways in which a row calls on another table of its page."""

import re
from collections.abc import Iterable, Mapping

from tenfoot.random_tables.table import LINK
from tenfoot.words import key

_TIMES = {"once": 1, "again": 1, "twice": 2, "two times": 2, "thrice": 3, "three times": 3}
_ROLL_ON = re.compile(
    rf"\broll(?: (?P<times>{'|'.join(_TIMES)}))?(?: (?:an? )?\d*d[\d%]+)? "
    r"(?:on|from) (?P<words>[^.,;:!?()\[\]]{1,120})",
    re.I,
)
_AROUND_A_NAME = re.compile(
    r"^(?:the-)?(?:table-(?=\D))?|(?:-table)?(?:-\(\d*d[\d%]+\))?(?:-table)?(?:-above|-below)?$"
)


class CrossReferences:
    """Turns references to the tables of one page into links. `ids` maps Obsidian's block ids to tables' names."""

    def __init__(self, names: Iterable[str], ids: Mapping[str, str]) -> None:
        self._names, self._ids = {_bare(name): name for name in names}, ids

    def as_links(self, cell: str, within: str) -> str:
        """A cell of the table `within`, with "Roll on Vermin" and Obsidian's [[Note^id]] as [[Vermin]]."""
        return _ROLL_ON.sub(lambda call: self._by_name(call, within), LINK.sub(self._by_id, cell))

    def _by_id(self, link: re.Match[str]) -> str:
        block = re.search(r"\^([\w-]+)(#.*)?", link[1])
        return f"[[{self._ids[block[1]]}{block[2] or ''}]]" if block and block[1] in self._ids else link[0]

    def _by_name(self, call: re.Match[str], within: str) -> str:
        words = call["words"].split(" ")
        for end in range(len(words), 0, -1):
            name = self._names.get(_bare(" ".join(words[:end])))
            # A table that calls itself mostly says what to ignore as well, which is for the referee to do.
            if name and name != within:
                return " ".join([", ".join([f"[[{name}]]"] * _TIMES[(call["times"] or "once").lower()]), *words[end:]])
        return call[0]


def _bare(name: str) -> str:
    return _AROUND_A_NAME.sub("", key(name.strip('"“” ')))
