"""A check as written, gathered from the chain of checks that it is `like`."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tenfoot.dice.parser import parse
from tenfoot.dice.tree import only_dice
from tenfoot.errors import TenfootError
from tenfoot.rules import schema
from tenfoot.rules.bands import Band, read_band, read_bands
from tenfoot.rules.books import Book
from tenfoot.rules.definitions import overlay
from tenfoot.rules.faults import Faults, Place, Written
from tenfoot.rules.grids import Grid
from tenfoot.words import key, match, unknown

MAX_LIKE = 20
_COLUMNS = ("when", "result", "grade", "say", "mark")

Row = dict[str, Written]


@dataclass(frozen=True)
class Entry:
    """One [check] section. `replaces` is the one of the same name in an earlier book."""

    name: str
    section: schema.Check
    book: Book
    replaces: "Entry | None"

    @property
    def place(self) -> Place:
        return self.book.place / "check" / self.name


def entries(books: Iterable[Book]) -> dict[str, Entry]:
    latest: dict[str, Entry] = {}
    for book in books:
        for name, section in book.contents.check.items():
            latest[key(name)] = Entry(name, section, book, latest.get(key(name)))
    return latest


@dataclass
class Draft:
    about: str = ""
    secret: bool = False
    better: str = "higher"
    asks: dict[str, tuple[schema.Ask, Place]] = field(default_factory=dict)
    froms: dict[str, Written] = field(default_factory=dict)
    firsts: dict[str, Written] = field(default_factory=dict)
    lets: dict[str, Written] = field(default_factory=dict)
    means: dict[str, Written] = field(default_factory=dict)
    extras: dict[str, Written] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)

    @classmethod
    def of(cls, entry: Entry, latest: dict[str, Entry], faults: Faults) -> "Draft":
        draft = cls()
        for link in reversed(_chain(entry, latest)):
            draft._add(link, faults)
        return draft

    def _add(self, entry: Entry, faults: Faults) -> None:
        section, place = entry.section, entry.place
        self.about = section.about or self.about
        self.secret = section.written().get("secret", self.secret)
        self.better = section.better or entry.book.contents.better or self.better
        self.asks |= {match(n, self.asks) or n: (ask, place / "ask" / n) for n, ask in section.ask.items()}
        self.froms = overlay(self.froms, section.from_, place / "from")
        self.firsts = overlay(self.firsts, section.first, place / "first")
        self.lets = overlay(self.lets, section.let, place / "let")
        self.lets = overlay(self.lets, {"roll": section.roll} if section.roll else {}, place)
        self.means = overlay(self.means, {str(grade): say for grade, say in section.means.items()}, place / "means")
        extras = {"advantage": section.advantage, "disadvantage": section.disadvantage, "note": section.note}
        self.extras = overlay(self.extras, {name: text for name, text in extras.items() if text is not None}, place)
        with faults.at(place / "outcomes"):
            rows = self._table(section.outcomes, place / "outcomes") if section.outcomes else []
            if section.succeeds:
                rows += _short_form(section.succeeds, place / "succeeds")
            self._stack(rows)

    def _stack(self, rows: list[Row]) -> None:
        """Earlier bars still come first. The other earlier rows follow, unless these leave nothing over."""
        bars = [row for row in self.rows if key(row["grade"].text) == "barred"]
        complete = bool(rows) and (key(rows[-1]["when"].text) == "otherwise" or "band" in rows[-1])
        self.rows = bars + rows + ([] if complete else [row for row in self.rows if row not in bars])

    def _table(self, text: str, place: Place) -> list[Row]:
        grid = Grid.read(text)
        subject = grid.headings[0]
        if key(subject) == "when" or not any(read_band(row[0]) for row in grid.rows):
            return list(grid.records(place, _COLUMNS, needs=["when"]))
        # A pasted table: its first column has bands, of whatever its first heading names.
        bands = read_bands([row[0] for row in grid.rows])
        if only_dice(parse(subject)):
            self.lets = overlay(self.lets, {"roll": subject}, place)
            subject = "roll"
        headings = ["when", *grid.headings[1:]]
        if len(headings) == 2 and not match(headings[1], _COLUMNS):
            headings[1] = "result"
        rows = Grid(headings, grid.rows).records(place, _COLUMNS, needs=[])
        return [
            row | {"when": row["when"]._replace(text=_within(subject, band)), "band": row["when"]}
            for row, band in zip(rows, bands, strict=True)
        ]


def _within(subject: str, band: Band) -> str:
    if band.low == band.high:
        return f"{subject} = {band.low}"
    ends = [(">=", band.low), ("<=", band.high)]
    return " and ".join(f"{subject} {sign} {end}" for sign, end in ends if isinstance(end, int))


def _short_form(succeeds: str, place: Place) -> list[Row]:
    blank = dict.fromkeys(_COLUMNS, Written("", place))
    return [
        blank | {"when": Written(when, place), "grade": Written(grade, place)}
        for when, grade in [(succeeds, "success"), ("otherwise", "failure")]
    ]


def _chain(entry: Entry, latest: dict[str, Entry]) -> list[Entry]:
    chain = [entry]
    while like := chain[-1].section.like:
        parent = chain[-1].replaces if key(like) == key(chain[-1].name) else latest.get(key(like))
        if parent is None:
            others = [other.name for other in latest.values() if other is not chain[-1]]
            raise TenfootError(f"like: {unknown('other check', like, others)}")
        if any(parent is link for link in chain) or len(chain) > MAX_LIKE:
            raise TenfootError(f"like goes in a circle, or through more than {MAX_LIKE} checks.")
        chain.append(parent)
    return chain
