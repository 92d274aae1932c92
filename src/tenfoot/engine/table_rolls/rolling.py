"""Rolls a table and those that it calls, and does what their rows say."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import reduce
from math import gcd
from typing import Any

from tenfoot.dice.notation import Notation
from tenfoot.dice.sources import faces_of
from tenfoot.dice.tree import Pool
from tenfoot.engine import events
from tenfoot.engine.encounters import meet
from tenfoot.engine.play import Play
from tenfoot.engine.table_rolls.links import Missing, TableCall, pieces_of, table_named
from tenfoot.engine.table_rolls.monsters_named import (
    Appearing,
    heads_numbers,
    is_an_amount,
    monsters_in,
    unknown_monsters_in,
    with_numbers_rolled,
)
from tenfoot.engine.world import Creature
from tenfoot.errors import Advice, TenfootError
from tenfoot.formula.formula import Formula
from tenfoot.random_tables.table import RandomTable, RandomTableRow, RollColumn
from tenfoot.words import listed

MAX_DEPTH = 100
MAX_ROLLS = 1000
MAX_LENGTH = 100_000
# A draw rerolls used rows while at least 1 roll in this many finds a new row. After that it picks directly.
_WORTH_ROLLING_AGAIN = 6


@dataclass
class TableRoll:
    """The result of rolling a table. `monsters` are the groups that it names, and `missing` its broken links.

    `unknown` are the creatures that it names and the rules lack.
    """

    table: str
    text: str = ""
    dice: list[int] = field(default_factory=list)
    working: list[str] = field(default_factory=list)
    monsters: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return dict(vars(self))


def roll_table(
    play: Play,
    call: TableCall,
    *,
    modifier: int = 0,
    who: Creature | None = None,
    secret: bool = True,
    drawn: set[int] | None = None,
    meets: bool = True,
) -> TableRoll:
    """Rolls a table and those that it links to, meets any monsters named, and does what the rows say.

    To draw without replacement, pass `drawn`, the indexes of rows already drawn. The new row's index is added.
    """
    roller, thrown = _Roller(play, call.table.name), len(play.dice.throws or ())
    rolled = roller.rolled
    rolled.text = roller.roll(call, modifier, drawn)
    if meets:
        roller.roll_numbers_appearing()
    rolled.monsters = [each.group for each in roller.appearing]
    rolled.dice = faces_of((play.dice.throws or [])[thrown:])
    with play.witness.secretly(secret):
        play.tell(events.TableRolled, rolled.table, rolled.text, tuple(rolled.working), who)
    if rolled.missing:
        play.tell(events.TablesMissing, tuple(rolled.missing))
    if meets:
        if rolled.unknown:
            play.stops_time = True
            play.tell(events.MonstersUnknown, tuple(rolled.unknown))
        for each in (each for each in roller.appearing if each.unused):
            play.tell(events.FiguresUnused, each.name, tuple(each.unused))
        meet(play, rolled.monsters)
    for table, row in roller.acting:
        rule = play.game.row_rule(table, row.do, row.who)
        if who is None and rule.who == "me" and any(map(_needs_someone, rule.deeds)):
            play.tell(events.LeftUndone, table, row.do)
        else:
            play.run(rule, who, {})
    return rolled


def roll_several(
    play: Play, name: str, times: int, *, label: str, who: Creature | None, modifier: int = 0, meets: bool = True
) -> list[TableRoll]:
    """Rolls a table on behalf of the rule with this `label`. Unless it `meets` them, monsters' names are only words."""
    if (table := table_named(play.world, name)) is None:
        play.tell(events.TablesMissing, (name,))
        return []
    if times > MAX_ROLLS:
        raise TenfootError(f"{label}: A table can be rolled at most {MAX_ROLLS:,} times at once.")
    return [roll_table(play, TableCall(table), modifier=modifier, who=who, meets=meets) for _ in range(times)]


def _needs_someone(deed: Formula) -> bool:
    return deed.footprint.needs_it or deed.footprint.reads("me")


def ways_to_each_row(way: RollColumn, modifier: int = 0) -> dict[int, tuple[RandomTableRow, int]]:
    """For the index of each row that can come up: the row, and the number of ways to roll it."""
    rows, found = RollColumn(way.heading, way.dice, list(way.rows)), dict[int, tuple[RandomTableRow, int]]()
    for number, ways in way.dice.ways.items():
        row = rows.row(way.dice.modified(number, modifier))
        found[row.number] = row, ways + found.get(row.number, (row, 0))[1]
    return found


class _Roller:
    def __init__(self, play: Play, name: str) -> None:
        self.play, self.rolled = play, TableRoll(name)
        self.acting: list[tuple[str, RandomTableRow]] = []
        self.appearing: list[Appearing] = []
        self._within: list[str] = []
        self._rolls = self._length = 0

    def roll(self, call: TableCall, modifier: int = 0, drawn: set[int] | None = None) -> str:
        table, (way, places) = call.table, call.table.under(call.column)
        self._within.append(table.name)
        row = self._draw(table, way, modifier, drawn) if drawn else self._row(table, way, modifier)
        self._spend(sum(len(row.cells[at]) for at in places))
        if drawn is not None:
            drawn.add(row.number)
        self.acting += [(table.name, row)] if row.do else []
        counts = [at for at in places if heads_numbers(table.columns[at])]
        cells = [self._cell(row.cells[at], is_a_count=at in counts) for at in places]
        self._within.pop()
        number = next((cell for at, cell in zip(places, cells, strict=True) if at in counts and cell.isdecimal()), "")
        # A count may stand in one table and its monster in another, so only the finished words are searched.
        if not self._within:
            bestiary = self.play.game.bestiary
            self.appearing = [each for cell in cells for each in monsters_in(cell, bestiary, number)]
            self.rolled.unknown = [each for cell in cells for each in unknown_monsters_in(cell, bestiary)]
        elif number and len(cells) == 2:
            return f"{number} {cells[1 - cells.index(number)]}"
        return table.text_of(cells, places)

    def roll_numbers_appearing(self) -> None:
        """Settles each count that is still dice, as when the row has a bare name and the stat block says 2d4."""
        for each in (each for each in self.appearing if is_an_amount(each.count)):
            notation = Notation.read(each.count)
            self.play.rolling("the number of {}", each.name)
            each.count = str(max(1, self.play.dice.total(notation.tree)))
            self.rolled.working.append(f"{each.name}, number appearing ({notation.text}): {each.count}")

    def _spend(self, characters: int) -> None:
        self._rolls, self._length = self._rolls + 1, self._length + characters
        names = listed(list(dict.fromkeys(self._within[len(self._within) // 2 :]))[:10])
        if len(self._within) > MAX_DEPTH:
            raise TenfootError(f"Tables call each other without end, or over {MAX_DEPTH} deep: {names}.")
        if self._rolls > MAX_ROLLS or self._length > MAX_LENGTH:
            limits = f"{MAX_ROLLS:,} rolls or {MAX_LENGTH:,} characters"
            raise TenfootError(f"{self.rolled.table} grows past {limits}, by way of {names}.")

    def _row(self, table: RandomTable, way: RollColumn, modifier: int) -> RandomTableRow:
        dice, name = way.dice, table.name + (f", {way.heading}" if len(table.ways) > 1 else "")
        self.play.rolling("the table {}", name)
        number = dice.reads(self.play.dice.total(dice.tree))
        row = way.row(total := dice.modified(number, modifier))
        changed = f" {'+' if modifier > 0 else '−'} {abs(modifier)} = {total}" if modifier else ""
        beyond = "" if row.low <= total <= row.high else f", read as {row.low if total < row.low else row.high}"
        self.rolled.working.append(f"{name} ({dice.text}): {number}{changed}{beyond}")
        return row

    def _draw(self, table: RandomTable, way: RollColumn, modifier: int, without: Collection[int]) -> RandomTableRow:
        left = [each for number, each in ways_to_each_row(way, modifier).items() if number not in without]
        if not left:
            raise TenfootError(f"{table.name} has too few rows left to draw that.", Advice.PUT_ROWS_BACK)
        if sum(ways for _, ways in left) * _WORTH_ROLLING_AGAIN >= sum(way.dice.ways.values()) and len(left) > 1:
            while (row := self._row(table, way, modifier)).number in without:
                self.rolled.working[-1] += ", drawn already"
            return row
        share = reduce(gcd, (ways for _, ways in left))
        self.play.rolling("one of the {} rows left in {}", len(left), table.name)
        sides = sum(ways for _, ways in left) // share
        face = (self.play.dice.total(Pool.of(1, sides)) - 1) * share if sides > 1 else 0
        for row, ways in left:  # noqa: B007 (it is the row at which this stops that is wanted)
            if (face := face - ways) < 0:
                break
        self.rolled.working.append(f"{table.name}, of the {len(left)} left: {row.label}")
        return row

    def _cell(self, cell: str, *, is_a_count: bool) -> str:
        """A cell's text with its dice and links rolled, from left to right."""
        if is_a_count and is_an_amount(cell):
            return str(self._amount(cell))
        pieces, words = list(pieces_of(self.play.world, cell)), []
        for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
            if isinstance(piece, str):
                # Dice just before a link are a count of its result, so a plural stands in for the link.
                brings = "things" if isinstance(following, TableCall | Missing) else ""
                counted = with_numbers_rolled(piece + brings, self.play.game.bestiary, self._amount)
                words.append(counted.removesuffix(brings))
            elif isinstance(piece, Missing):
                self.rolled.missing += [] if piece.name in self.rolled.missing else [piece.name]
                words.append(piece.words)
            else:
                words.append(self.roll(piece) if isinstance(piece, TableCall) else str(self._amount(piece.text)))
        return "".join(words)

    def _amount(self, text: str) -> int:
        self._spend(0)
        notation = Notation.read(text)
        self.play.rolling("{} on the table {}", text, self._within[-1])
        total = self.play.dice.total(notation.tree)
        self.rolled.working.append(f"{notation.text}: {total}")
        return total
