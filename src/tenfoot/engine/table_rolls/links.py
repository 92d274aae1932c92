"""Finds tables by name, and what a [[link]] in a cell means."""

import re
from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, cast

from tenfoot.dice.notation import Notation
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.random_tables.table import LINK, RandomTable
from tenfoot.words import key, match, unknown

if TYPE_CHECKING:
    from tenfoot.readers.pasted_tables.reader import ReadTable


class TableCall(NamedTuple):
    table: RandomTable
    column: str | None = None


class Missing(NamedTuple):
    """A link to no table, which is shown as its words."""

    name: str
    words: str


def table_named(world: World, name: str) -> RandomTable | None:
    """The random table of this name, or None. The campaign's come before the books'. "Loot" finds "Loot (d4)"."""
    if found := world.tables.get(key(name)) or world.game.random_table(name):
        return found
    titled = (each for each in world.tables if re.fullmatch(rf"{re.escape(key(name))}-\(\d*d[\d%]+\)", each))
    return world.tables.get(next(titled, ""))


def find_table(world: World, name: str) -> RandomTable:
    """The random table that `name` means, in full or by words that only one table's name has. Raises if none."""
    if table := table_named(world, name):
        return table
    if match(name, world.game.rules.tables):
        raise TenfootError(f"{name} is for looking things up in. To roll it, head its first column with dice.")
    names = list(dict.fromkeys([*(each.name for each in world.tables.values()), *world.game.random_tables]))
    within = [each for each in names if f"-{key(name)}-" in re.sub(r"\W+", "-", f"-{each.casefold()}-")]
    if len(within) == 1:
        return find_table(world, within[0])
    raise unknown("table", name, within or names)


def every_table(world: World) -> list[RandomTable]:
    """All the random tables of the campaign and its books, except a book's table that has a fault."""
    tables = list(world.tables.values())
    for name in world.game.random_tables:
        with suppress(TenfootError):
            tables += [] if key(name) in world.tables else [find_table(world, name)]
    return tables


def with_paste(world: World, pasted: Sequence["ReadTable"]) -> RandomTable:
    """Makes pasted tables available in this world, ahead of its own and without saving them. Returns the first."""
    tables = {key(each.name): each.sound() for each in pasted}
    world.tables = ChainMap(tables, cast(dict[str, RandomTable], world.tables))
    return pasted[0].table


def pieces_of(world: World, cell: str) -> Iterator[str | TableCall | Notation | Missing]:
    for place, piece in enumerate(LINK.split(cell)):
        yield _meaning(world, piece.strip()) if place % 2 else piece


def _meaning(world: World, link: str) -> TableCall | Notation | Missing:
    """Resolves a link: [[Name]], [[Name#Column]], [[2d6]], or Obsidian's [[Note#Name]] and [[Name|other words]]."""
    target, _, words = link.partition("|")
    name, _, part = target.partition("#")
    if table := table_named(world, target):
        return TableCall(table)
    if part and (table := table_named(world, name)):
        return TableCall(table, part)
    if part and (table := table_named(world, part)):
        return TableCall(table)
    if re.match(r"\d*[dD][\d%]", link):
        with suppress(TenfootError):
            return Notation.read(link)
    return Missing(target, words or part or name)
