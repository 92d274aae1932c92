"""The link that carries a house rule. Links stay in blogs for years, so version 1 must always be read.

docs/sharing.md describes the format.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import unquote

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tenfoot.errors import TenfootError
from tenfoot.rulebook.source.books import MAX_BOOKS, shelf
from tenfoot.words import match, quoted

VERSION = 1
MARK = "#rule="
MAX_BYTES = 1_000_000
MAX_LINK = 2 * MAX_BYTES

_PACKED = re.compile(r"([0-9]{1,4})(?:\.([A-Za-z0-9_-]*)|$)")
_ASK_AGAIN = "Copy the whole of it, or ask for it again."
_CUT_SHORT = f"This link has been cut short, as chat programs do to long ones. {_ASK_AGAIN}"
_DAMAGED = f"This link has been changed on its way here, so its rule cannot be read. {_ASK_AGAIN}"
_TOO_LARGE = f"A link can hold {MAX_BYTES // 1_000_000} MB of rules, and this is more."
_NOT_A_RULE = "This link holds something other than rulebooks' names and texts, so it is not opened."
_NO_RULE = f"There is no rule in that. The link to a rule has {MARK} in it, and then a name or a long code."


class SharedBook(BaseModel):
    """With no text, it is the bundled book of that name."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    text: str | None = None


class SharedRule(BaseModel):
    """What a link holds. The rule is the last of `books`, and builds on the others. It was written for `game`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    game: str
    books: tuple[SharedBook, ...] = Field(min_length=1, max_length=MAX_BOOKS)


def named_rules() -> list[str]:
    """The bundled house rules, each of which has a link by its name alone."""
    return [name for name in shelf()["books"] if name not in (*shelf()["games"], *shelf()["on_hand"])]


def by_name(name: str) -> SharedRule:
    return SharedRule(game=shelf()["games"][0], books=(SharedBook(name=name),))


def write_link(rule: SharedRule) -> str:
    """The link's fragment, from its # on."""
    if (name := rule.books[-1].name) in named_rules() and rule == by_name(name):
        return f"{MARK}{name}"
    try:
        data = rule.model_dump_json(exclude_none=True).encode()
    except ValueError:
        raise TenfootError("That holds something that is not text. Type it again.") from None
    if len(data) > MAX_BYTES:
        raise TenfootError(f"{_TOO_LARGE} Download the book, and send the file.")
    # The zero byte makes it end in a letter. Programs that find links in text would leave off a last - or _.
    code = urlsafe_b64encode(zlib.compress(data, 9) + b"\0").decode().rstrip("=")
    return f"{MARK}{VERSION}.{code}"


def read_link(link: str) -> SharedRule:
    """Reads a link, or only its end, as it is pasted: perhaps wrapped, escaped, or with punctuation after it."""
    if len(link) > MAX_LINK:
        raise TenfootError(_TOO_LARGE)
    _, mark, ending = unquote(link).rpartition(MARK[1:])
    if packed := _PACKED.match(re.sub(r"[\s\\\u00ad\u200b]", "", ending)):
        return _unpacked(int(packed[1]), packed[2] or "")
    name = re.split(r"[\s&?#)\]>,]", ending.strip())[0].rstrip(".!/")
    if found := match(name, named_rules()):
        return by_name(found)
    if not mark:
        raise TenfootError(_NO_RULE)
    if not name:
        raise TenfootError(_CUT_SHORT)
    if is_a_path(name):
        raise TenfootError(f"This link names a file, {quoted(name)}. A link must carry its rule, and opens no file.")
    raise TenfootError(f"Tenfoot comes with no house rule called {quoted(name)}. The link may have been cut short.")


def is_a_path(reference: str) -> bool:
    return bool(re.search(r"[/\\]|\.toml$", reference, re.IGNORECASE))


def _unpacked(version: int, code: str) -> SharedRule:
    if version > VERSION:
        raise TenfootError("This link was made by a newer Tenfoot. Open it with the latest one.")
    # Base64 never leaves one character over, but a link that was cut can.
    whole = code[:-1] if len(code) % 4 == 1 else code
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(urlsafe_b64decode(whole + "=="), MAX_BYTES + 1)
    except zlib.error:
        raise TenfootError(_DAMAGED) from None
    if len(data) > MAX_BYTES:
        raise TenfootError(_TOO_LARGE)
    if not inflater.eof:
        raise TenfootError(_CUT_SHORT)
    try:
        return SharedRule.model_validate_json(data)
    except ValidationError:
        raise TenfootError(_NOT_A_RULE) from None
