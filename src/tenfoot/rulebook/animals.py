"""The mounts and pack animals that a party can keep, by the rulebooks' [animals] sections."""

from collections.abc import Sequence

from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import formula
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import NO_DICE, NUMBER, Kind, scope_of
from tenfoot.frozen import frozen
from tenfoot.rulebook.compile_context import CompileContext
from tenfoot.words import key, match, singulars, unknown

_NEEDED = ("kinds", "price", "hp", "pace", "rider")


@frozen
class Animals:
    """`price` and `hp` are over `animal`, one of the `kinds`. `pace` reads its `load` too. `rider` is over `me`."""

    kinds: Kind
    price: Formula
    hp: Formula
    pace: Formula
    rider: Formula
    fetched: Sequence[str]

    @classmethod
    def read(cls, context: CompileContext) -> "Animals":
        rules = context.rules
        written = rules.written_under("animals")
        if not written.keys() >= set(_NEEDED):
            raise TenfootError(f"These rules have no animals: no book has [animals], with {', '.join(_NEEDED)}.")
        kinds = rules.table(written["kinds"].text).key_kind
        language = context.language().knowing({"animal": kinds})
        return cls(
            kinds,
            price=formula(written["price"], language, NUMBER, dice=False),
            hp=formula(written["hp"], language, NUMBER),
            pace=formula(written["pace"], language.knowing({"load": NUMBER}), NUMBER, dice=False),
            rider=formula(written["rider"], context.language().knowing({"me": rules.creature}), NUMBER, dice=False),
            fetched=[word for book in rules.books if book.contents.animals for word in book.contents.animals.fetched],
        )

    def kind_called(self, typed: str) -> str | None:
        return next(filter(None, (match(form, self.kinds.choices) for form in singulars(key(typed)))), None)

    def find(self, typed: str) -> str:
        if kind := self.kind_called(typed):
            return kind
        raise unknown("kind of animal", typed, self.kinds.choices)

    def price_of(self, kind: str) -> int:
        return max(0, int(self.price.run(scope_of({"animal": kind}, NO_DICE))))

    def pace_of(self, kind: str, load: int) -> int:
        return max(0, int(self.pace.run(scope_of({"animal": kind, "load": load}, NO_DICE))))
