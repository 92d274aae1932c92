"""Users' files: text in, text out, and TOML as people save it."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomli

from tenfoot.errors import TenfootError

MAX_FILE_BYTES = 10_000_000


def decode(data: bytes, name: str) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise TenfootError(f"{name} is too large. The limit is {MAX_FILE_BYTES // 1_000_000} MB.")
    text = _in_its_encoding(data)
    if text is None or "\0" in text or data.startswith(b"{\\rtf"):
        raise TenfootError(f"{name} is not plain text. Save it as a text file, in UTF-8.")
    return re.sub("\r\n?", "\n", text)


def _in_its_encoding(data: bytes) -> str | None:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from bs4.dammit import UnicodeDammit

        return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_FILE_BYTES + 1), str(path))
    except OSError as error:
        notepad = isinstance(error, FileNotFoundError) and Path(f"{path}.txt").is_file()
        hint = f" There is a {path.name}.txt: take the .txt off its name." if notepad else ""
        raise TenfootError(f"Cannot read {path}: {error.strerror}.{hint}") from None


def write_file(path: Path, content: str | bytes, *, replace: bool = False) -> None:
    """Writes the whole file or leaves the old one as it was."""
    try:
        with drafted(path.resolve(), replace=replace) as draft:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
    except FileExistsError:
        raise TenfootError(f"{path} already exists. Choose another name.") from None
    except OSError as error:
        raise TenfootError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def drafted(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """An empty file to write, which takes the place of `path` if the block ends well. A failure leaves nothing behind.

    This avoids tempfile, which on Windows retries a denied folder almost for ever, and makes owner-only files.
    """
    draft, claimed = path.with_name(f".{os.urandom(8).hex()}.draft"), False
    draft.touch(exist_ok=False)
    try:
        yield draft
        if not replace:
            path.touch(exist_ok=False)
            claimed = True
        elif path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    except BaseException:
        for left in [draft, *([path] if claimed else [])]:
            left.unlink(missing_ok=True)
        raise


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        # With no line break after it, a fault on the last line would be given no line number.
        return tomli.loads(text + "\n")
    except RecursionError:
        raise TenfootError(f"{name} has brackets nested too deeply.") from None
    except ValueError as error:
        place = re.search(r"line (\d+)", str(error))
        lines = text.split("\n")
        # A curly quote that should have closed some text is only missed at the end of the file.
        line = lines[int(place[1]) - 1] if place else next((each for each in lines if re.search("[“”]{2}", each)), "")
        unclosed = "" if place else 'Look for a """, a quote or a bracket that is opened and never closed.'
        raise TenfootError(f"{name}: {error}. {_advice(line.strip(), str(error)) or unclosed}".strip()) from None


def _advice(line: str, error: str) -> str:
    if error.startswith("Cannot mutate"):
        advice = "It adds to something that is written in { } above. Move it inside those braces."
    elif error.startswith(("Cannot overwrite", "Cannot declare")):
        advice = "That name is already used above."
    elif re.search("[“”‘’„]", line):
        advice = 'It has curly quotes from a word processor. Retype them as straight ones (").'
    elif line.startswith("```"):
        advice = "The lines of backticks came with the copy from a web page. Take them out."
    elif "\xa0" in line:
        advice = "It has a non-breaking space from a web page. Retype its spaces."
    elif "\\" in line:
        advice = "Write a \\ twice, or put the text between ''' in place of double quotes."
    elif re.fullmatch(r"\[[^\"']*\w[ /]\w[^\"']*\]", line):
        advice = 'A name with spaces goes in quotes, as in [check."force door"].'
    elif "|" in line or "\t" in line:
        advice = 'A table goes between a line that ends in """ and a line that is only """.'
    elif re.search(r"=\s*(True|False|TRUE|FALSE|yes|no|Yes|No)\s*$", line):
        advice = "Write true or false, in small letters."
    elif re.search(r"=\s*[\w][^\"']*$", line):
        advice = 'Words, dice and formulas go in "quotes".'
    else:
        advice = ""
    return f"The line reads: {line[:100]}\n{advice}" if line else ""
