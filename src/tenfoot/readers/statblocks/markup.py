"""Strips HTML, Markdown and word-processor marks, and keeps the layout that they stood for.

In what is left, a heading starts with `#`, a bullet is `•`, and a tab parts the cells of a table.
"""

import html
import re
import unicodedata
from collections.abc import Callable

from tenfoot.words import printable

_BLOCK_TAGS = "p|div|ul|ol|dl|table|blockquote|section|h[1-6]"
_ATTRIBUTES = r"(?:\s[^<>]{0,500}+)?/?"

_STEPS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\r\n?|[\v\x85\u2028\u2029]", "\n"),
    (r"\f", "\n\n"),
    # HTML, and a forum's [b] and [i].
    (r"(?m)^\|.*", lambda row: re.sub(r"(?i)<br ?/?>", " ", row[0])),
    (rf"(?i)<h([1-6]){_ATTRIBUTES}>\s*", lambda tag: f"\n\n{'#' * int(tag[1])} "),
    (rf"(?i)<li{_ATTRIBUTES}>\s*", "• "),
    (r"(?i)</(?:t[dh]|dt)>\s*", "\t"),
    (r"(?i)<(?:br ?/?|/tr|/li|/dd)>[ \t]*\n?", "\n"),
    (rf"(?i)</?(?:{_BLOCK_TAGS}){_ATTRIBUTES}>", "\n\n"),
    (rf"(?i)</?[a-z][a-z0-9]{{0,10}}{_ATTRIBUTES}>|\[/?[biu]\]", ""),
    (r"&#?\w{2,8};", lambda entity: html.unescape(entity[0].lower() if entity[0].isupper() else entity[0])),
    # Typography.
    (r"\xad\n?|[\x00\u200b\u200e\u200f\u2060\ufeff]|\x1b\[[\d;]{0,20}m", ""),
    (r"[\xa0\u2000-\u200a\u202f\u205f\u3000]", " "),
    (r"[\ufb00-\ufb04]", lambda ligature: ("ff", "fi", "fl", "ffi", "ffl")[ord(ligature[0]) - 0xFB00]),
    (r"[▶►▸‣◦●○▪■◆♦·➤\uf0a7\uf0b7]", "•"),
    # Accents are joined to their letters a few at a time, as a long run of them takes quadratic time.
    (r"[a-zA-Z]?[^\x00-\x7f]{1,60}", lambda letters: unicodedata.normalize("NFC", letters[0])),
    # Markdown.
    (r"\\([^\w\s]|_|(?=\n))", r"\1"),
    (r"!\[[^\[\]\n]{0,200}+\]\([^()\s]{1,500}+\)", ""),
    (
        r'\[([^\[\]\n]{1,200}+)\]\((?=[^()\s]{0,500}[a-zA-Z][./:]|[#/])[^()\s]{1,500}+(?: "[^"\n]*+")?\)',
        r"\1",
    ),
    (r"(?m)^(?:[ \t]*+>)++ ?|^ ++", ""),
    (r"(?m)^(?:[-=_*~+|:─-╿ \t]{3,}+|```\w*+)$\n?", ""),
    (r"(?m)^(?:\*|[-–—](?! ++\d)|\+(?= ++[A-Z*]))[ \t]++", "• "),
    (r"(?m)^(?:\*\*|__)([^*_:\d\n]{1,80}+)(?:\*\*++|__) *+$", r"###### \1"),
    # Asterisks also count special abilities and mark footnotes. Nothing reads those, so all of them go.
    (r"(?<=\d)\*(?=\d+d\d)", "×"),
    (r"[*`]", ""),
    (r"_(?<![^\W_]_)_*+|_++(?![^\W_])", ""),
    (r"(?m)^[|│║] *+|[|│║] *+$", ""),
    (r"[|│║] *+", "\t"),
    (r"   +", "  "),
    (r"  ?(?=[\t\n]|\Z)", ""),
    (r"(?m)\t(?<!\t\t)\t*+$", ""),
    (r"\n\n\n+", "\n\n"),
]
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _STEPS]


def without_markup(text: str) -> str:
    for pattern, replacement in _COMPILED:
        text = pattern.sub(replacement, text)
    return printable(text)
