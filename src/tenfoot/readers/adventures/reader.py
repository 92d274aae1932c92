"""Tells what kind of thing was pasted, and reads it as an adventure."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tenfoot.adventures.adventure import Adventure
from tenfoot.errors import TenfootError
from tenfoot.readers.adventures.contents import with_contents
from tenfoot.readers.adventures.donjon import DonjonDungeon
from tenfoot.readers.adventures.draft import Draft
from tenfoot.readers.adventures.own_export import is_exported, read_exported
from tenfoot.readers.adventures.watabou import OnePageDungeon
from tenfoot.readers.adventures.written_keys import UNTITLED, Source, draft_of_key
from tenfoot.readers.outline.markup import as_markdown, check_length
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.words import MAX_NAME, printable

_JSON = re.compile(r'\s*(?:```\w*\s*)?(\{\s*["}]|\[\s*(?:[{"]|\[\s*[\[{"]|[\d\s,.]*\]\s*\Z))')
_NOT_A_DUNGEON = "This JSON is not a dungeon from Watabou's One Page Dungeon or from donjon."


def read_adventure(sources: Sequence[Source], bestiary: Bestiary) -> Adventure:
    """The adventure in one or more files. Monsters are looked for in the `bestiary`."""
    check_length(sum(len(each.text) for each in sources), "adventure")
    whole = next((each for each in sources if is_exported(each.text) or _is_json(each.text)), None)
    if whole is None:
        return with_contents(draft_of_key([each._replace(text=as_markdown(each.text)) for each in sources]), bestiary)
    if len(sources) > 1:
        raise TenfootError(f"{whole.name or 'The paste'} is a whole adventure, so it cannot be read with other files.")
    if is_exported(whole.text):
        return read_exported(printable(re.sub(r"\r\n?", "\n", whole.text)), bestiary)
    draft = _generated(re.sub(r"\A\s*```\w*|```\s*\Z", "", whole.text))
    draft.name = " ".join(draft.name.split())[:MAX_NAME] or whole.name or UNTITLED
    return with_contents(draft, bestiary)


def _is_json(text: str) -> bool:
    """Some sites open a page of Markdown with its title in JSON."""
    return bool(_JSON.match(text)) and not re.search(r"(?m)^#+ ", text)


def _generated(text: str) -> Draft:
    try:
        read = _printable(TypeAdapter(Any).validate_json(text))
        names = read.keys() if isinstance(read, dict) else set[str]()
        if not names & {"rects", "cells"}:
            raise TenfootError(_NOT_A_DUNGEON)
        draft = (
            OnePageDungeon.model_validate(read) if "rects" in names else DonjonDungeon.model_validate(read)
        ).draft()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        where = f" at {'.'.join(map(str, error['loc']))}" if error["loc"] else ""
        raise TenfootError(f"{_NOT_A_DUNGEON} {error['msg']}{where}.") from None
    if not draft.levels:
        raise TenfootError("This dungeon has no rooms.")
    return draft


def _printable(value: Any) -> Any:
    """JSON's escapes can stand for control characters, which the text that it came in did not have."""
    if isinstance(value, dict):
        return {printable(name): _printable(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_printable(each) for each in value]
    return printable(value) if isinstance(value, str) else value
