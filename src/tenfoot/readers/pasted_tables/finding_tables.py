"""Finds the tables on a page: where each starts and ends, what it is called, and which lines wrap."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from tenfoot.errors import TenfootError
from tenfoot.formula.grids import MAX_CELL, MAX_ROWS, TOO_LARGE
from tenfoot.random_tables.numbering import bands_in, dice_named, follows
from tenfoot.random_tables.table import MAX_TABLES
from tenfoot.readers.pasted_tables.cells import plain
from tenfoot.readers.pasted_tables.lines import Look, PastedLine, read_lines
from tenfoot.words import MAX_NAME, counted, key, quoted

# How many lines one row may wrap over.
_REACH = 40
_INSTRUCTION = re.compile(r"roll\b", re.I)


@dataclass
class PrintedTable:
    """A table as found on the page, before its columns are interpreted.

    It is `spaced` if only spaces separate its cells. It is `headed` or not if a ruled line shows which.
    """

    rows: list[list[str]] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    title: str = ""
    id: str = ""
    about: str = ""
    spaced: bool = False
    headed: bool | None = None
    assumed: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    # The first and the last of its rows' numbers.
    span: tuple[float, float] | None = None

    def add(self, row: list[str]) -> None:
        if len(self.rows) >= 2 * MAX_ROWS:
            raise TenfootError(TOO_LARGE)
        self.rows.append(list(row))

    def wrap(self, text: str) -> None:
        row = self.rows[-1]
        last = max(1 if self.spaced else 0, *(at if cell else 0 for at, cell in enumerate(row)))
        if len(row[last]) > 2 * MAX_CELL:
            raise TenfootError(f"The row that starts {quoted(row[0])} is longer than {MAX_CELL:,} characters.")
        row[last] += text if re.fullmatch("[a-z]-", row[last][-2:]) else f" {text}"


class Page:
    def __init__(self, lines: list[str]) -> None:
        self._lines = read_lines(lines)
        self._at = 0
        self._tables: list[PrintedTable] = []
        # The lines since the last table.
        self._between: list[PastedLine] = []

    def tables(self) -> list[PrintedTable]:
        while self._at < len(self._lines):
            start, line = self._at, self._lines[self._at]
            takers = {Look.CELLS: self._in_cells, Look.NUMBERED: self._numbered, Look.BULLET: self._bullets}
            if table := takers[line.look]() if line.look in takers else None:
                self._resume(table) if self._resumes(table) else self._name(table)
            else:
                self._at = max(self._at, start + 1)
                if line.look is Look.ID and self._tables and not self._between:
                    self._tables[-1].id = line.text
                else:
                    self._between += [each for each in self._lines[start : self._at] if each.text]
        if not self._tables and (table := self._bare()):
            self._name(table)
        self._leave_out(self._between)
        return self._tables

    def _ahead(self, *looks: Look, start: int) -> list[PastedLine]:
        """The nearby lines from `start` onward that have one of these `looks`, stopping at the next title."""
        found = []
        for line in self._lines[start : start + _REACH]:
            if line.look is Look.TITLE and not dice_named(line.text) and bands_in(line.text) == []:
                break
            found += [line] if line.look in looks else []
        return found

    def _goes_on(self, look: Look, after: float) -> bool:
        """Whether the next row below has the next number."""
        bands = (each.bands(after) for each in self._ahead(look, start=self._at + 1))
        return any(follows(after, each[0].low) for each in [next(filter(None, bands), None)] if each)

    def _in_cells(self) -> PrintedTable | None:
        opening = self._lines[self._at]
        table = PrintedTable(headed=True if opening.ruled_below else False if opening.ruled_above else None)
        first, after = None, 0.0
        while self._at < len(self._lines):
            line = self._lines[self._at]
            bands = line.bands(after)
            if line.look is Look.CELLS and bands:
                if bands[0].low == first and len(table.rows) > 1 and self._goes_on(Look.CELLS, bands[-1].high):
                    break
                first, after = bands[0].low if first is None else first, bands[-1].high
                table.add(line.cells)
            elif line.look is Look.CELLS:
                if first is not None and self._heads_another(line, first, after):
                    break
                table.add(line.cells)
            elif line.look is Look.BLANK:
                below = self._ahead(*(each for each in Look if each is not Look.BLANK), start=self._at)[:1]
                if first is None and len(table.rows) > 2 and not any(each.bands() for each in below):
                    break
            elif first is not None and line.look is Look.TEXT and self._wraps(Look.CELLS, after):
                table.wrap(line.text)
            elif first is not None and line.look is Look.NUMBERED and self._is_among_rows(line, after):
                table.add(line.cells) if follows(after, bands[0].low) else table.wrap(line.text)
                after = bands[-1].high if follows(after, bands[0].low) else after
            else:
                break
            self._at += 1
        table.span = None if first is None else (first, after)
        return table if len(table.rows) > 1 or first is not None else None

    def _is_among_rows(self, line: PastedLine, after: float) -> bool:
        return follows(after, line.bands(after)[0].low) or self._goes_on(Look.CELLS, after)

    def _heads_another(self, line: PastedLine, first: float, after: float) -> bool:
        below = next(filter(None, (each.bands(after) for each in self._ahead(Look.CELLS, start=self._at + 1))), None)
        set_apart = self._lines[self._at - 1].look is Look.BLANK
        if below is None:
            return set_apart
        return below[0].low <= max(first, 3) and below[0].low <= after and bool(set_apart or line.cells[0])

    def _wraps(self, look: Look, after: float) -> bool:
        """Whether this line of text is the rest of the row above."""
        line, adjoins = self._lines[self._at], self._lines[self._at - 1].look is not Look.BLANK
        if self._goes_on(look, after):
            return True
        return adjoins and not dice_named(line.text[:8]) and (line.text[0].islower() or line.indent > 1)

    def _numbered(self) -> PrintedTable | None:
        table, opening = PrintedTable(spaced=True), self._lines[self._at]
        first, after, wrapped = opening.bands()[0].low, opening.bands()[-1].high, False
        table.add(opening.cells)
        self._at += 1
        while self._at < len(self._lines):
            line = self._lines[self._at]
            if line.look is Look.NUMBERED:
                low, high = line.bands(after)[0].low, line.bands(after)[-1].high
                starts_again = low <= first and (low < after or low < first) and self._goes_on(Look.NUMBERED, high)
                set_apart = self._lines[self._at - 1].look is Look.BLANK and opening.marked and not line.marked
                if (starts_again and line.indent <= opening.indent + 1) or (set_apart and not follows(after, low)):
                    break
                if not line.cells[1] and not follows(after, low):
                    table.unread.append(f"A lone {line.text} is left out.")
                elif self._only_starts_with_a_number(table, opening, after):
                    table.wrap(line.text)
                    table.assumed.append(f"{quoted(line.text)} is read as the rest of the row above.")
                elif len(table.rows) == 1 and low < first and not self._goes_on(Look.NUMBERED, low - 2):
                    break
                else:
                    table.add(line.cells)
                    after = high
            elif line.look is Look.TEXT and self._is_a_running_head(table):
                break
            elif line.look in (Look.TEXT, Look.BULLET) and self._ends_row(table, after, wrapped=wrapped):
                table.wrap(line.text)
                wrapped = True
            elif line.look is not Look.BLANK:
                break
            self._at += 1
        if opening.text.startswith("1. ") and all(label == "1" for label, _ in table.rows):
            # Markdown numbers such a list itself.
            table.rows = [[str(number), rest] for number, (_, rest) in enumerate(table.rows, 1)]
        if re.match(r"\d+- ", opening.text) and first > 1:
            # "6-" is six or less.
            table.rows[0][0] += "-"
        table.span = first, after
        is_a_list = (
            len(table.rows) > 1 or self._resumes(table) or (first <= 1 and re.search(r"\s2[.):]\s", opening.text))
        )
        return table if is_a_list else None

    def _only_starts_with_a_number(self, table: PrintedTable, opening: PastedLine, after: float) -> bool:
        """Whether this line is wrapped text that happens to start with a number: "a rope that is", "50 feet long"."""
        line = self._lines[self._at]
        if line.marked:
            return line.indent > opening.indent + 1 and line.indent > 2
        if not table.rows[-1][1]:
            return True
        below = self._ahead(Look.NUMBERED, start=self._at + 1)[:3]
        is_next = [follows(after, each.bands(after)[0].low) for each in [line, *below]]
        if opening.marked:
            return not is_next[0] or any(is_next[1:2])
        is_unlike_rows = line.cells[1][:1].islower() and not opening.cells[1][:1].islower()
        if is_next[:2] == [True, True] or line.cells[0] == table.rows[-1][0]:
            # Of two lines with one number, either could be the row. If nothing tells which, they overlap.
            return is_unlike_rows
        return not is_next[0] and any(is_next)

    def _is_a_running_head(self, table: PrintedTable) -> bool:
        """Whether this line is a page header in capitals, or a repeat of the table's own headings."""
        line = self._lines[self._at]
        in_capitals = line.text.isupper() and len(line.text) > 5 and not table.rows[0][1].isupper()
        return in_capitals or line.text in [each.text for each in self._between[-2:]]

    def _ends_row(self, table: PrintedTable, after: float, *, wrapped: bool) -> bool:
        adjoins = self._lines[self._at - 1].look is not Look.BLANK
        if self._wraps(Look.NUMBERED, after) or (not table.rows[-1][1].strip() and (adjoins or wrapped)):
            return True
        unfinished = wrapped and not table.rows[-1][1].endswith((".", "!", "?"))
        return unfinished and adjoins and not self._ahead(Look.NUMBERED, start=self._at)

    def _bullets(self) -> PrintedTable | None:
        table, indent = PrintedTable(headed=False), self._lines[self._at].indent
        while self._at < len(self._lines):
            line, adjoins = self._lines[self._at], self._lines[self._at - 1].look is not Look.BLANK
            if line.look is Look.BULLET:
                table.add(line.cells) if line.indent <= indent + 1 else table.wrap(f"({line.cells[0]})")
            elif line.look in (Look.TEXT, Look.NUMBERED) and adjoins and (line.text[0].islower() or line.indent > 1):
                table.wrap(line.text)
            elif line.look is not Look.BLANK:
                break
            self._at += 1
        return table if self._are_results([row[0] for row in table.rows]) else None

    def _are_results(self, bullets: list[str]) -> bool:
        """Whether the bullets just passed are a table, and not a few points about a table or about something else."""
        if len(bullets) < 2 or any(dice_named(each.text) == f"1d{len(bullets)}" for each in self._between[-2:]):
            return len(bullets) > 1
        below = self._ahead(*(each for each in Look if each is not Look.BLANK), start=self._at)[:1]
        if any(each.look in (Look.CELLS, Look.NUMBERED) for each in below):
            return False
        is_titled = bool(self._between) and not self._between[-1].text.endswith(".")
        describe = all(re.search(r"\.$|^[^:]{1,30}:\W", each) for each in bullets)
        return len(bullets) > 2 or (not describe and (is_titled or not (self._between or self._tables)))

    def _bare(self) -> PrintedTable | None:
        """Reads the page as a table with no numbers or bullets: one result on each line, perhaps under a title."""
        lines = self._between
        titled = bool(lines) and bool(lines[0].look is Look.TITLE or _is_a_title(lines) or lines[-1].indent)
        rows = [[each.text] for each in lines[titled:]]
        if len(rows) < 3 or not (titled or _is_a_list(lines)):
            return None
        self._between = lines[:titled]
        return PrintedTable(rows, headed=False)

    def _resumes(self, table: PrintedTable) -> bool:
        """Whether the table continues the previous one after a page break. A d66 table does not continue a d10."""
        last = self._tables[-1] if self._tables else PrintedTable()
        if not (last.span and table.span and last.spaced == table.spaced and follows(last.span[1], table.span[0])):
            return False
        named = {dice_named(text) for text in [*(each.text for each in self._between), table.rows[0][0]]} - {None}
        own = {dice_named(text) for text in [last.title, *last.headings[:1], last.rows[0][0]]}
        return named <= own and table.span[0] > 2 and not (table.span[0] == 11 and table.span[1] in (66, 88))

    def _resume(self, rest: PrintedTable) -> None:
        table, headings = self._tables[-1], " ".join(self._tables[-1].headings).split()
        assert table.span and rest.span
        for row in rest.rows:
            table.add(row)
        table.span = table.span[0], rest.span[1]
        table.assumed += rest.assumed
        table.unread += rest.unread
        self._leave_out([each for each in self._between if each.text.split() != headings])
        self._between = []

    def _name(self, table: PrintedTable) -> None:
        above, self._between = self._between, []
        if table.spaced and above and above[-1].look is Look.TEXT and _heads_columns(above):
            text = above.pop().text
            table.headings = re.split(r"\s{2,}", text) if "  " in text else text.split(" ", 1)
        titles = [at for at, each in enumerate(above) if each.look is Look.TITLE]
        short = [at for at, each in enumerate(above) if len(each.text) <= MAX_NAME and not each.text.endswith(".")]
        named = [at for at in short[-3:] if not _INSTRUCTION.match(above[at].text)]
        with_dice = [at for at in short[-6:] if dice_named(above[at].text) and not _INSTRUCTION.match(above[at].text)]
        at = next(reversed(titles or with_dice or named or short), None)
        if at is not None:
            table.title = plain(above[at].text).rstrip(":")
        table.about = " ".join(plain(each.text) for each in above[0 if at is None else at + 1 :])
        if len(self._tables) == MAX_TABLES:
            raise TenfootError(f"A page can have at most {MAX_TABLES:,} tables.")
        self._tables.append(table)
        self._leave_out(above[: at or 0], -2 if len(self._tables) > 1 else -1)

    def _leave_out(self, lines: list[PastedLine], beside: int = -1) -> None:
        if self._tables and (words := [each.text for each in lines if each.look is not Look.TITLE]):
            more = f" and {counted(len(words) - 1, 'more line')}" if words[1:] else ""
            self._tables[beside].unread.append(f"In no table: {quoted(words[0])}{more}.")


def _is_a_title(lines: list[PastedLine]) -> bool:
    """Whether the first line is a title such as "d6 Names" or "Names:", and not a result such as "2d4 goblins"."""
    text, dice = lines[0].text, dice_named(lines[0].text.split()[0])
    return bool((dice and (dice == f"1d{len(lines) - 1}" or text[0] in "dD")) or re.search(r"\(\d*d\d+\):?$|:$", text))


def _is_a_list(lines: list[PastedLine]) -> bool:
    """Whether each line stands alone. In prose, a long line runs on into the next."""
    long = [(line, below) for line, below in pairwise(lines) if len(line.text) >= 60]
    runs_on = sum(below.text[0].islower() and not line.text.endswith((".", "!", "?")) for line, below in long)
    return runs_on * 2 < len(lines) - 1 and not (runs_on and lines[0].text[0].isupper())


def _heads_columns(above: list[PastedLine]) -> bool:
    """Whether the last line above a table is its column headings, such as "d6 Result", and not its title."""
    text = above[-1].text
    first, _, rest = text.partition(" ")
    is_roll = key(first) in ("roll", "die", "dice", "score", "#", "%") and rest and not dice_named(rest)
    return len(text) < MAX_NAME and not text.endswith(".") and bool(dice_named(first) or is_roll)
