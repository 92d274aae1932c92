"""The checks of a stack of rulebooks, each compiled when it is first wanted."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from threading import RLock

from tenfoot.formula.faults import Faults
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.inheritance import MergedCheck, kin
from tenfoot.rulebook.effects.verbs import Vocabulary
from tenfoot.rulebook.lineage import Lineage
from tenfoot.rulebook.named_sections import Entry, entries_in
from tenfoot.rulebook.source.books import Book
from tenfoot.words import key


class CheckCatalogue(Mapping[str, Check]):
    """Compiled checks by name. `faulty` names those with a fault. A check that could not be built is left out."""

    def __init__(
        self,
        books: Sequence[Book],
        build: Callable[[Entry, MergedCheck], Check],
        words: Callable[[], Vocabulary],
        faults: Faults,
    ) -> None:
        self._build, self._words, self._faults = build, words, faults
        self._lineage = Lineage("check", entries_in(books, "check"))
        self._entries, self._switched_off = self._lineage.in_force, _switched_off(books)
        self._checks: dict[str, Check | None] = {e.name: None for e in self._entries.values() if self._can_be_made(e)}
        self._compiling = RLock()
        self.faulty: set[str] = set()

    def __iter__(self) -> Iterator[str]:
        return iter(self._checks)

    def __len__(self) -> int:
        return len(self._checks)

    def __contains__(self, name: object) -> bool:
        return name in self._checks

    def __getitem__(self, name: str) -> Check:
        with self._compiling:
            if self._checks[name] is None:
                before = self._faults.met
                self._declare(self._entries[key(name)])
                self._read_deeds(name)
                if self._faults.met > before:
                    self._checks[name] = None
                    raise self._faults.error()
            check = self._checks[name]
        assert check
        return check

    def kin_of(self, name: str) -> set[str]:
        """The `kin` of a check, which is not compiled to find them."""
        return kin(self._lineage.chain(self._entries[key(name)]))

    def compile_all(self) -> None:
        """Compiles every check, collecting faults instead of raising them."""
        for entry in self._entries.values():
            self._declare(entry)
        # A check can call for any other, so what they do is compiled once all their inputs are known.
        for name in self._checks:
            self._read_deeds(name)

    def _can_be_made(self, entry: Entry) -> bool:
        """A template cannot, nor a check that is switched off. Others can still be like them."""
        return not (entry.section.template or key(entry.name) in self._switched_off)

    def _declare(self, entry: Entry) -> None:
        faults, check = self._faults, None
        before, merged = faults.met, None
        with faults.at(entry.place, defining=entry.name):
            merged = MergedCheck.of(entry, self._lineage, faults)
            check = self._build(entry, merged) if self._can_be_made(entry) else None
        if check:
            self._checks[entry.name] = check
        else:
            self._checks.pop(entry.name, None)
        if faults.met > before or (merged and merged.flawed):
            self.faulty.add(entry.name)

    def _read_deeds(self, name: str) -> None:
        before = self._faults.met
        if check := self._checks.get(name):
            check.read_deeds(self._words())
        if self._faults.met > before:
            self.faulty.add(name)


def _switched_off(books: Sequence[Book]) -> set[str]:
    """The keys that a book switches off, unless it or a later book writes a check of that name."""
    names: set[str] = set()
    for book in books:
        names.update(map(key, book.contents.switches_off))
        names.difference_update(map(key, book.contents.check))
    return names
