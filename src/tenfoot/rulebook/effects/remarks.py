"""Tables of `if | say`: reasons to refuse something, or things worth pointing out."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tenfoot.formula.definitions import Sentence, formula
from tenfoot.formula.faults import Written
from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Formula, Language
from tenfoot.formula.grids import Grid
from tenfoot.formula.values import YES_NO, Absent, Scope
from tenfoot.frozen import frozen
from tenfoot.rulebook.fields import is_ticked
from tenfoot.words import capital, choose


class Remark(NamedTuple):
    """One row: `say` applies when `test` holds. It is `secret` if so marked, or if its formulas read a secret."""

    test: Formula
    say: Sentence
    secret: bool
    # The name of a check that the remark calls for, or "".
    check: str


@frozen
class Remarks:
    rows: tuple[Remark, ...] = ()

    @classmethod
    def read(cls, language: Language, *tables: Written | None, checks: Collection[str] = ()) -> "Remarks":
        """Compiles the rows of `tables`. If `checks` are given, a row may name one of them in a `check` column."""
        rows, columns = [], ("if", "say", "secret", *(["check"] if checks else []))
        for text, place in (each for each in tables if each and each.text):
            with language.faults.at(place):
                for row in Grid.read(text).records(place, columns, ["if", "say"]):
                    test = formula(row["if"], language, YES_NO, dice=False)
                    say = Sentence.read(row["say"], language, dice=False)
                    secret = is_ticked("secret", row["secret"].text) or language.shows_a_secret(
                        test.footprint.plus(say.footprint)
                    )
                    check = choose("check", row["check"].text, checks) if checks and row["check"].text else ""
                    rows.append(Remark(test, say, secret, check))
        return cls(tuple(rows))

    def said(self, scope: Scope, *, secrets: bool) -> Iterator[str]:
        """The text of each row whose test holds. A row that reads a value which a creature lacks is skipped."""
        for test, say, secret, _ in self.rows:
            try:
                if (secrets or not secret) and test.run(scope):
                    yield capital(say(scope))
            except Absent:
                continue

    def reading_only(self, *names: str) -> "Remarks":
        """The rows that are no secret, and whose tests read nothing but these names."""
        return Remarks(tuple(row for row in self.rows if not row.secret and row.test.footprint.only_reads(*names)))

    def checks_due(self, scope: Scope) -> list[str]:
        return [row.check for row in self.rows if row.check and Remarks((row,)).first(scope) is not None]

    @property
    def formulas(self) -> list[Formula]:
        return [each.test for each in self.rows]

    @property
    def footprint(self) -> Footprint:
        return Footprint.of_all(row.test.footprint.plus(row.say.footprint) for row in self.rows)

    def first(self, scope: Scope) -> str | None:
        return next(self.said(scope, secrets=True), None)
