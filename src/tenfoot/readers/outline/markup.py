"""Makes Markdown of a paste, whether it came from a web page, a wiki, a word processor or a PDF."""

import re
import unicodedata

from tenfoot.errors import TenfootError
from tenfoot.files import MAX_FILE_BYTES
from tenfoot.readers.outline.web_pages import without_html
from tenfoot.words import printable

_ASIDES = re.compile(r"(?s)%%.*?%%|<!--(?:(?!<!--|-->).)*+-->|<sup>[\d*†]{1,3}</sup>")
_QUOTED = re.compile(r"(?m)^(?: *+> ?)+(?:\[!\w+\][-+]? ?)?(?![=\d])")
_FENCE = re.compile(r"(?m)^```\w*+\r?$")


def as_markdown(text: str) -> str:
    """The same words and layout, with one kind of line break and of space, and none of a typesetter's marks."""
    text = re.sub(r"\r\n?|[\v\x85\u2028\u2029]", "\n", text).replace("\f", "\n\n")
    text = re.sub("(?i)&nbsp;", " ", text)
    text = without_html(_from_wiki(text))
    text = re.sub(r"\xad\n?|[\x00\u200b\u200e\u200f\u2060\ufeff]|\x1b\[[\d;]{0,20}m", "", text)
    text = re.sub(r"[\xa0\u2000-\u200a\u202f\u205f\u3000]", " ", text)
    text = re.sub(r"[\ufb00-\ufb04]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    # Accents are joined to their letters a few at a time, as a long run of them takes quadratic time.
    text = re.sub(r"[a-zA-Z]?[^\x00-\x7f]{1,60}", lambda letters: unicodedata.normalize("NFC", letters[0]), text)
    return printable(re.sub("[│║]", "|", text))


def as_shown(text: str) -> str:
    """Markdown as a page would show it: without its comments, and with nothing set apart as a quotation or as code.

    Comments are not shown where they come from, so they may hold what players must not see.
    """
    return without_fences(_QUOTED.sub("", as_markdown(_ASIDES.sub("", text))))


def without_fences(text: str) -> str:
    return _FENCE.sub("", text)


def _from_wiki(text: str) -> str:
    """Rewrites MediaWiki tables that have each row on one line as tables with pipes."""
    if not re.search(r"(?m)^\{\|", text):
        return text
    text = re.sub(r"(?m)^\|\+", "#", re.sub(r"(?m)^(?:\{\||\|\}).*", "", text))
    return re.sub(r"(?m)^!|!!|\|\|", "|", text)


def check_length(characters: int, what: str = "text") -> None:
    if characters > MAX_FILE_BYTES:
        raise TenfootError(f"The {what} is too long. The limit is {MAX_FILE_BYTES // 1_000_000} MB.")
