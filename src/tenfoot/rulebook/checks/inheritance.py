"""A check as written, gathered from the chain of checks that it is `like`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import overlay
from tenfoot.formula.faults import Faults, Written
from tenfoot.rulebook.checks.outcomes import WrittenOutcome, WrittenOutcomes, short_form, table_rows
from tenfoot.rulebook.fields import PlacedAsks, overlay_asks
from tenfoot.rulebook.lineage import Lineage, UnknownModel
from tenfoot.rulebook.named_sections import Entry
from tenfoot.rulebook.source import schema
from tenfoot.words import key


def kin(chain: Iterable[Entry]) -> set[str]:
    """The keys of a check and of all those that it is like."""
    return {key(link.name) for link in chain}


@dataclass
class MergedCheck:
    """A [check] section merged with the sections that it inherits from through `like`.

    `flawed` is true if any had an unknown key or unreadable rows, so that the result may not be what was meant.
    """

    about: str = ""
    flawed: bool = False
    secret: bool = False
    better: str = "higher"
    asks: PlacedAsks = field(default_factory=dict)
    froms: dict[str, Written] = field(default_factory=dict)
    firsts: dict[str, Written] = field(default_factory=dict)
    lets: dict[str, Written] = field(default_factory=dict)
    means: dict[str, Written] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)
    extras: dict[str, Written] = field(default_factory=dict)
    rows: list[WrittenOutcome] = field(default_factory=list)
    aim: dict[str, Any] = field(default_factory=dict)
    kin: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, entry: Entry, lineage: Lineage[Entry], faults: Faults) -> "MergedCheck":
        try:
            chain = lineage.chain(entry)
        except UnknownModel as error:
            raise TenfootError(f"like: {error}") from None
        merged = cls(kin=kin(chain))
        for link in reversed(chain):
            merged._add(link, faults)
        return merged

    def _add(self, entry: Entry, faults: Faults) -> None:
        section, place = entry.section, entry.place
        written, of_an_aim = section.written(), schema.Aim.model_fields
        self.aim |= {name: value for name, value in written.items() if name in of_an_aim}
        self.about = section.about or self.about
        self.flawed = self.flawed or key(entry.name) in entry.book.flawed
        self.secret = written.get("secret", self.secret)
        self.better = section.better or entry.book.contents.better or self.better
        self.asks = overlay_asks(self.asks, section.ask, place / "ask")
        self.froms = overlay(self.froms, section.from_, place / "from")
        self.firsts = overlay(self.firsts, section.first, place / "first")
        lets = {"roll" if key(name) == "roll" else name: text for name, text in section.let.items()}
        self.lets = overlay(self.lets, lets, place / "let")
        self.lets = overlay(self.lets, {"roll": section.roll} if section.roll else {}, place)
        self.means = overlay(self.means, {str(grade): say for grade, say in section.means.items()}, place / "means")
        self.marks |= {str(grade): mark for grade, mark in section.marks.items()}
        extras = {name: getattr(section, name) for name in ("advantage", "disadvantage", "note", "chances")}
        self.extras = overlay(self.extras, {name: text for name, text in extras.items() if text is not None}, place)
        rows: list[WrittenOutcome] = []
        before = faults.met
        if section.outcomes:
            with faults.at(place / "outcomes"):
                rows += self._take(table_rows(section.outcomes, place / "outcomes", self._names), section)
        if section.succeeds:
            with faults.at(place / "succeeds"):
                rows += self._take(short_form(section.succeeds, place / "succeeds", rolls="roll" in self.lets), section)
        self.flawed = self.flawed or faults.met > before
        self._merge_rows(rows)

    @property
    def _names(self) -> tuple[str, ...]:
        return (*self.asks, *self.firsts, *self.lets)

    def _take(self, read: WrittenOutcomes, section: schema.Check) -> list[WrittenOutcome]:
        """Returns the rows, and adopts any dice that they name as the check's roll unless the section has its own."""
        if read.roll and not section.roll:
            self.lets = self.lets | {"roll": read.roll}
        return read.rows

    def _merge_rows(self, rows: list[WrittenOutcome]) -> None:
        """Merges a section's outcome rows with the inherited ones.

        Inherited "barred" rows come first, then `rows`, then the other inherited rows unless `rows` cover every case.
        """
        bars = [row for row in self.rows if key(row["grade"].text) == "barred"]
        complete = bool(rows) and (key(rows[-1]["when"].text) == "otherwise" or "band" in rows[-1])
        self.rows = bars + rows + ([] if complete else [row for row in self.rows if row not in bars])
