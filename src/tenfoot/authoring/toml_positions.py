"""Where each section and key stands in a rulebook's text, which tomli does not say. The text must be valid TOML."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import tomli

from tenfoot.frozen import frozen
from tenfoot.words import key

KeyPath = tuple[str, ...]

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|\'[^\']*\'|#[^\n]*|[\[\]{}=,]|[^\s"\'#\[\]{}=,]+''',
    re.DOTALL,
)


@frozen
class Part:
    """A section's heading, or a key or a list's item with its `value` as written. Items are counted from 1."""

    path: KeyPath
    start: int
    end: int
    value: str | None = None

    @property
    def is_heading(self) -> bool:
        return self.value is None

    @property
    def keys(self) -> KeyPath:
        return tuple(map(key, self.path))

    def read(self) -> Any:
        return tomli.loads(f"value = {self.value}")["value"]


def outline(text: str) -> list[Part]:
    """Every heading, key and list item of the TOML text, in the order written."""
    return sorted(_Scanner(text).parts(), key=lambda part: (part.start, len(part.path)))


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._tokens = [token for token in _TOKEN.finditer(text) if not token[0].startswith("#")]

    def parts(self) -> Iterator[Part]:
        section: KeyPath = ()
        repeats = Counter[KeyPath]()
        while self._next:
            start = self._start
            if not self._take("["):
                yield from self._value(section + self._key("="), start)
                continue
            is_listed = self._take("[")
            section = self._key("]")
            if is_listed and self._take("]"):
                repeats[section] += 1
                section += (str(repeats[section]),)
            yield Part(section, start, self._end)

    def _value(self, path: KeyPath, start: int) -> Iterator[Part]:
        opening, count = self._start, 0
        closer = {"[": "]", "{": "}"}.get(self._next)
        self._at += 1
        while closer and self._next and not self._take(closer):
            count, within = count + 1, self._start
            yield from self._value(path + (self._key("=") if closer == "}" else (str(count),)), within)
            self._take(",")
        # A date and its time are two words.
        if re.fullmatch(r"\d{4}-\d\d-\d\d", self._text[opening : self._end]) and re.match(r"\d\d:", self._next):
            self._at += 1
        yield Part(path, start, self._end, self._text[opening : self._end])

    def _key(self, until: str) -> KeyPath:
        words = []
        while self._next and not self._take(until):
            words.append(self._next)
            self._at += 1
        path, within = [], tomli.loads(f"{''.join(words)} = 0")
        while isinstance(within, dict):
            [(name, within)] = within.items()
            path.append(name)
        return tuple(path)

    def _take(self, token: str) -> bool:
        found = self._next == token
        self._at += found
        return found

    @property
    def _next(self) -> str:
        return self._tokens[self._at][0] if self._at < len(self._tokens) else ""

    @property
    def _start(self) -> int:
        return self._tokens[self._at].start()

    @property
    def _end(self) -> int:
        return self._tokens[self._at - 1].end()
