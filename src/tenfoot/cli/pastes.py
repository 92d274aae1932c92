"""Text from a file, or pasted at the terminal."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tenfoot.files import MAX_FILE_BYTES, decode, read_text

Paste = Annotated[Path, typer.Argument(metavar="FILE|-", help="A text file, or - to paste.")]


def pasted(paste: Path) -> str:
    if str(paste) != "-":
        return read_text(paste)
    if sys.stdin.isatty():
        print("Paste the text, then press Enter and Ctrl-D (Ctrl-Z and Enter on Windows).", file=sys.stderr)
    return decode(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "The paste")
