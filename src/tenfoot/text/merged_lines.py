"""Merges consecutive lines that say the same thing of different creatures."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from tenfoot.words import listed

Said = TypeVar("Said", bound=Any)

_A_FEW = 8
_PLURALS = {"is": "are", "has": "have", "no longer has": "no longer have", "joins": "join"}
_OF_ONE = re.compile(rf"(?!The )([^\s.:,]+(?: [^\s.:,]+){{0,3}}?) ({'|'.join(_PLURALS)}) (.+)")


def merge_alike(lines: Iterable[Said]) -> list[Said]:
    """Merges lines for display: "Ann is weary." and then "Bo is weary." become "Ann and Bo are weary." """
    runs: list[tuple[Said, object, list[str]]] = []
    for line in lines:
        parts = None if line.check else _OF_ONE.fullmatch(line.text)
        if parts and runs and runs[-1][1] == parts.group(2, 3) and parts[1] not in runs[-1][2]:
            runs[-1][2].append(parts[1])
        else:
            runs.append((line, parts and parts.group(2, 3), [parts[1]] if parts else []))
    return [_of_all(line, names) if len(names) > 1 else line for line, _, names in runs]


def in_a_few_lines(lines: Iterable[Any]) -> list[str]:
    """Merged, and if there are still too many, cut short with a count of the rest."""
    texts = [line.text.strip() for line in merge_alike(lines)]
    if len(texts) <= _A_FEW:
        return texts
    return [*texts[: _A_FEW - 1], f"…and {len(texts) - _A_FEW + 1:,} more lines, in the log."]


def _of_all(line: Said, names: list[str]) -> Said:
    text = _OF_ONE.sub(lambda each: f"{listed(names)} {_PLURALS[each[2]]} {each[3]}", line.text, 1)
    said: Said = replace(line, text=text.replace(", and loses ", ", and lose "))
    return said
