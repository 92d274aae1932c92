"""A campaign's own random tables. Rows are kept in pages, so that a roll reads few, however many there are."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, overload

from tenfoot.campaign.records import Records
from tenfoot.random_tables.numbering import TableDice
from tenfoot.random_tables.table import RandomTable, RandomTableRow, RollColumn
from tenfoot.words import key

_PAGE = 50


class OwnTables(Mapping[str, RandomTable]):
    """A campaign's imported tables by key. Rows load lazily, so they can be read only during the transaction."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._read: dict[str, RandomTable] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._records.newest_keys("table")))

    def __len__(self) -> int:
        return len(self._records.newest_keys("table"))

    def __getitem__(self, name: str) -> RandomTable:
        if name not in self._read:
            if (head := self._records.get("table", name)) is None:
                raise KeyError(name)
            ways = [
                RollColumn(heading, TableDice(dice, tuple(digits), zero), _Rows(self._records, f"{name}\n{at}", count))
                for at, (heading, dice, digits, zero, count) in enumerate(head["ways"])
            ]
            self._read[name] = RandomTable(**head | {"ways": ways})
        return self._read[name]

    def for_forecast(self) -> dict[str, RandomTable]:
        """Every table with all its rows loaded, so that it can be sent to another process."""
        return {name: table.whole() for name, table in self.items()}

    def put(self, table: RandomTable) -> None:
        self.remove(name := key(table.name))
        ways = [[way.heading, way.dice.text, way.dice.digits, way.dice.from_zero, len(way.rows)] for way in table.ways]
        self._records.put("table", name, vars(table) | {"ways": ways})
        for at, way in enumerate(table.ways):
            for start in range(0, len(way.rows), _PAGE):
                self._records.put("rows", f"{name}\n{at}\n{start // _PAGE}", way.rows[start : start + _PAGE])

    def remove(self, name: str) -> None:
        self._read.pop(name, None)
        for kind, each in [("table", name), ("drawn", name)]:
            self._records.put(kind, each, None)
        for page in self._records.all("rows", f"{name}\n"):
            self._records.put("rows", page, None)


class _Rows(Sequence[RandomTableRow]):
    def __init__(self, records: Records, prefix: str, count: int) -> None:
        self._records, self._prefix, self._count = records, prefix, count
        self._pages: dict[int, list[Any]] = {}

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, at: int) -> RandomTableRow: ...
    @overload
    def __getitem__(self, at: slice) -> list[RandomTableRow]: ...
    def __getitem__(self, at: int | slice) -> RandomTableRow | list[RandomTableRow]:
        if isinstance(at, slice):
            return [self[each] for each in range(self._count)[at]]
        page, place = divmod(range(self._count)[at], _PAGE)
        if page not in self._pages:
            self._pages[page] = self._records.get("rows", f"{self._prefix}\n{page}")
        return RandomTableRow(*self._pages[page][place])
