"""Rewrites a paste in the one layout that the rest of this reader expects.

A heading starts with `#`, a bullet is `•`, a tab parts the cells of a table, and there is no other markup.
"""

import re

from tenfoot.readers.outline.blocks import BULLET_SIGN
from tenfoot.readers.outline.inline import without_marks
from tenfoot.readers.outline.markup import as_shown
from tenfoot.words import printable

_BEFORE_MARKS_GO = [
    (BULLET_SIGN, "•"),
    (r"(?m)^(?:[ \t]*+>)++ ?|^ ++", ""),
    (r"(?m)^[-=_*~+|:─-╿ \t]{3,}+$\n?", ""),
    (r"(?m)^(?:\*|[-–—](?! ++\d)|\+(?= ++[A-Z*]))[ \t]++", "• "),
    (r"(?m)^(?:\*\*|__)([^*_:\d\n]{1,80}+)(?:\*\*++|__) *+$", r"###### \1"),
]
_AFTERWARDS = [
    # The stars on hit dice count special abilities. Any others mark footnotes.
    (r"(?i)(\b(?:hd|hit dice)\b[:.\s|]{0,4}[\d½/+ –-]{1,9}(?<! )\*{1,9})|\*", r"\1"),
    (r"_(?<![^\W_]_)_*+|_++(?![^\W_])", ""),
    (r"(?m)^\| *+|\| *+$", ""),
    (r"\| *+", "\t"),
    (r"   +", "  "),
    (r"  ?(?=[\t\n]|\Z)", ""),
    (r"(?m)\t(?<!\t\t)\t*+$", ""),
    (r"\n\n\n+", "\n\n"),
]
# As in "AC8/2HD/hp 9/bite 1d6". The slashes of "claw/claw" and "1d4/1d4" part no fields.
_NUMBERED_LABEL = r"\d[\d+*-]{0,5} ?(?:HD|hp)\b|(?:AC|HD|hp|MV|ML|Dmg|Damage):? ?\d"
_SLASHED_LINE = re.compile(rf"(?i)\b(?:AC|HD) ?\d[\d+*\[\] -]{{0,8}}/(?={_NUMBERED_LABEL}).*")
_SLASH_BETWEEN_FIELDS = re.compile(
    rf"(?i)/(?={_NUMBERED_LABEL})|(?:(?<=[\d'’*)\]])|(?<=HD)|(?<=hp))/(?=[#a-z]{{2}}|\d+ ?[x×a-ce-z])"
)
# Each monster's hit points with a box to tick for each, in rows: "HP 3 ☐☐☐ 2 ☐☐".
_BOXES = r"[☐□❑❏▢]"
_WITH_BOXES = re.compile(rf"(?i)(\bhp:? ?)((?:\s{{0,3}}\d{{1,3}}(?:\s{{0,3}}{_BOXES})++)++)")
# "hp 7, 5 (x3)" is 7, 5, 5 and 5.
_LISTED_POINTS = re.compile(r"(?i)\bhp:? ?(?:\d{1,3}(?: ?\([x×]\d\d?\))?(?:, ?|\b|(?<=\))))++")
_SO_MANY_TIMES = re.compile(r"(?i)(\d+) ?\([x×](\d+)\)")


def tidied(text: str) -> str:
    text = _rewritten(printable(without_marks(_rewritten(as_shown(text), _BEFORE_MARKS_GO))), _AFTERWARDS)
    text = _SLASHED_LINE.sub(lambda line: _SLASH_BETWEEN_FIELDS.sub(", ", line[0]), text)
    return _with_plain_hit_points(text)


def _with_plain_hit_points(text: str) -> str:
    text = _WITH_BOXES.sub(lambda found: found[1] + ", ".join(re.findall(r"\d+", found[2])), text)
    return _LISTED_POINTS.sub(lambda found: _SO_MANY_TIMES.sub(_written_out, found[0]), text)


def _written_out(repeated: re.Match[str]) -> str:
    return ", ".join([repeated[1]] * int(repeated[2]))


def _rewritten(text: str, steps: list[tuple[str, str]]) -> str:
    for pattern, replacement in steps:
        text = re.sub(pattern, replacement, text)
    return text
