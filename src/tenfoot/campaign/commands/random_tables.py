"""Commands for random tables."""

from collections.abc import Container, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.wounds import check_alive
from tenfoot.campaign.state import CampaignState
from tenfoot.engine.table_rolls.links import TableCall, find_table, with_paste
from tenfoot.engine.table_rolls.rolling import roll_table
from tenfoot.engine.world import Creature
from tenfoot.errors import Advice, TenfootError
from tenfoot.random_tables.table import MAX_TABLES, RandomTable
from tenfoot.rulebook.game import Game
from tenfoot.text.events import how_many_of
from tenfoot.text.imports import imported, not_saved
from tenfoot.words import counted, key, tidy_name, unknown

if TYPE_CHECKING:
    from tenfoot.readers.pasted_tables.reader import ReadTable

MAX_TIMES = 100


def fit_to_save(
    found: Sequence["ReadTable"], game: Game, taken: Container[str], *, skip: bool
) -> tuple[list["ReadTable"], list[str]]:
    """The tables that can be saved, and a reason for each that cannot.

    `taken` has the keys of the names in use. Raises unless all can be saved, or `skip` is set and some can.
    """
    fit, reasons = [], []
    for each in found:
        try:
            game.check_rows(each.sound())
            if key(each.name) in taken:
                raise TenfootError(f"There is already a table called {each.name}.", Advice.REPLACE_OR_RENAME)
            fit.append(each)
        except TenfootError as error:
            if len(found) == 1 and not skip:
                raise
            reasons.append(str(error))
    if reasons and not (skip and fit):
        raise TenfootError("\n".join(reasons[:20]), None if skip else Advice.SKIP_TABLES)
    return fit, reasons


def _save(state: CampaignState, table: RandomTable, *, was: str) -> None:
    """Rows that were drawn from the table that it replaces stay drawn, wherever they now stand."""
    drawn = state.records.get("drawn", key(was), [])
    old = state.tables.get(key(was)) if drawn else None
    now = _same_rows(_rows_by_number(old), _rows_by_number(table)) if old else {}
    state.tables.put(table)
    if kept := sorted(now[number] for number in drawn if number in now):
        state.records.put("drawn", key(table.name), kept)
    if old and (lost := len(drawn) - len(kept)):
        state.notices.append(f"{table.name} no longer has {counted(lost, 'row')} that had been drawn.")


def _rows_by_number(table: RandomTable) -> dict[int, tuple[str, ...]]:
    return dict(sorted({row.number: tuple(row.cells) for way in table.ways for row in way.rows}.items()))


def _same_rows(old: Mapping[int, tuple[str, ...]], new: Mapping[int, tuple[str, ...]]) -> dict[int, int]:
    """Each old row's new number: that of a row with the same words, or else of one that was reworded in its place."""
    free: dict[tuple[str, ...], list[int]] = {}
    for number, cells in reversed(list(new.items())):
        free.setdefault(cells, []).append(number)
    same = {number: free[cells].pop() for number, cells in old.items() if free.get(cells)}
    unclaimed, shift = new.keys() - same.values(), 0
    for number in old:
        if number in same:
            shift = same[number] - number
        elif number + shift in unclaimed:
            same[number] = number + shift
            unclaimed.remove(number + shift)
    return same


class ImportTables(Command):
    """Adds the tables in a paste. `skip` leaves out any that has a fault, or whose name is taken.

    `was` names a table that the paste is an edit of, which it replaces whatever its title is now.
    """

    do: Literal["import-tables"] = "import-tables"
    text: str
    name: str | None = None
    untitled: str = Field(default="", description="The name of a table that has no title.")
    was: str = ""
    replace: bool = False
    skip: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        from tenfoot.readers.pasted_tables.reader import read_tables

        found = read_tables(self.text, self.name and tidy_name(self.name), or_else=self.untitled)
        taken = set() if self.replace else {*state.tables, *map(key, state.game.random_tables)} - {key(self.was)}
        fit, reasons = fit_to_save(found, state.game, taken, skip=self.skip)
        renamed = self.was if len(fit) == 1 and key(self.was) in state.tables else ""
        for each in fit:
            _save(state, each.table, was=renamed or each.name)
        if len(state.tables) > MAX_TABLES:
            raise TenfootError(f"A campaign can have at most {MAX_TABLES:,} tables.")
        state.particulars["tables"] = names = [each.name for each in fit]
        state.confide(imported(names, "table"))
        if not reasons and key(self.was) in state.tables and key(self.was) not in map(key, names):
            RemoveTable(name=self.was).apply(state)
            state.notices.append(f"A row or rule that calls for {self.was} needs the new name.")
        state.notices += map(not_saved, reasons)
        return {"imported": names, "remarks": {each.name: each.remarks for each in fit if each.remarks}}

    def for_journal(self) -> dict[str, Any]:
        return {"do": self.do}


class RemoveTable(Command):
    """Removes a table that was imported."""

    do: Literal["remove-table"] = "remove-table"
    name: str

    def apply(self, state: CampaignState) -> None:
        if (table := state.tables.get(key(self.name))) is None:
            if state.game.random_table(self.name):
                raise TenfootError(f"{self.name} is in a rulebook. Take it out there.")
            raise unknown("imported table", self.name, [each.name for each in state.tables.values()])
        state.tables.remove(key(self.name))
        state.confide(f"Removed the table {table.name}.")


class RollTable(Command):
    """Rolls a table, in secret unless it is `open`. A `draw` leaves out the rows that earlier draws gave.

    It is rolled once for each of `who`, and its row acts on them. `text` is a paste with tables for this roll alone.
    """

    do: Literal["roll-table"] = "roll-table"
    table: str = ""
    text: str | None = None
    column: str | None = None
    modifier: int = Field(default=0, ge=-(10**6), le=10**6)
    who: list[str] = Field(default=[], max_length=MAX_TIMES)
    times: int = Field(default=1, ge=1, le=MAX_TIMES)
    draw: bool = False
    open: bool = False

    def apply(self, state: CampaignState) -> dict[str, Any]:
        world, name = state.play.world, self.table
        if self.text is not None:
            from tenfoot.readers.pasted_tables.reader import read_tables

            name = with_paste(world, read_tables(self.text, or_else=name)).name
        call, keeps = TableCall(find_table(world, name), self.column), self.draw and self.text is None
        name = call.table.name
        drawn = set(state.records.get("drawn", key(name), [])) if keeps else set() if self.draw else None
        rollers: list[Creature | None] = [*map(state.character, self.who)] or [None]
        for character in filter(None, rollers):
            check_alive(character)
        with state.witness.secretly(not self.open):
            rolls = [
                roll_table(state.play, call, modifier=self.modifier, who=who, secret=False, drawn=drawn).as_json()
                for who in rollers * self.times
            ]
        if world.at_hand and not state.play.has_met:
            state.notices.append(f"Still at hand, from before: {how_many_of(world.at_hand)}.")
        if keeps and drawn:
            state.records.put("drawn", key(name), sorted(drawn))
        return rolls[0] if len(rolls) == 1 else {"results": rolls}

    def for_journal(self) -> dict[str, Any]:
        return {name: value for name, value in self.as_json().items() if name != "text"}


class ResetTable(Command):
    """Puts back the rows that have been drawn."""

    do: Literal["reset-table"] = "reset-table"
    name: str

    def apply(self, state: CampaignState) -> None:
        table = find_table(state.world, self.name)
        state.records.put("drawn", key(table.name), None)
        state.confide(f"Every row of {table.name} can be drawn again.")
