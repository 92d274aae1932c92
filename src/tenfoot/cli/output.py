"""Printing. Whatever users wrote goes out as plain text, never as markup or control codes."""

import json
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from tenfoot.export.renderers.monospace import Styled, aligned, joined, wrapped
from tenfoot.words import printable

if TYPE_CHECKING:
    from tenfoot.export.document import Document


@cache
def console() -> Console:
    return Console(highlight=False, markup=False, emoji=False, soft_wrap=True)


def width() -> int:
    return max(40, console().width)


def print_json(answer: object) -> None:
    print(json.dumps(answer))


def _print(lines: Iterable[Text]) -> None:
    with console():
        for each in lines:
            console().print(each)


def show_document(document: "Document", **slots: str) -> None:
    from tenfoot.export.renderers.terminal import as_terminal

    _print(as_terminal(document, width(), **slots))


def line(*parts: Styled) -> None:
    """Prints one line, without wrapping it."""
    _print([joined(parts)])


def say(*parts: Styled, indent: int = 0, hang: int = 0) -> None:
    """A paragraph, wrapped to the terminal. Lines after the first hang further in."""
    _print(wrapped(parts, width(), indent=indent, hang=hang))


def heading(text: str) -> None:
    say((text, "bold"))


def aside(text: str) -> None:
    """Prints a remark to stderr, apart from the answer."""
    print(printable(text), file=sys.stderr)


def columns(rows: Iterable[Sequence[Styled]], *, align: str = "", headed: bool = False, indent: int = 0) -> None:
    """Rows in aligned columns. `align` has an r for each column set right."""
    _print(aligned(list(rows), width(), align=align, headed=headed, indent=indent))
