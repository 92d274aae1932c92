"""Which checks deal with an adventure's doors and traps, by the rulebooks' [exploring] sections."""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from tenfoot.formula.faults import Faults
from tenfoot.frozen import frozen
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import defaults
from tenfoot.words import key, match, unknown

Purpose = Literal["unlocks", "forces", "listens", "finds_doors", "finds_traps", "disarms"]
PURPOSES: tuple[Purpose, ...] = get_args(Purpose)


@frozen
class Exploring:
    """`checks` has those in play for each purpose. `wandering` is the setting that names a table of monsters."""

    checks: Mapping[Purpose, list[str]]
    takes_a_turn: list[str]
    springs_on: list[str]
    wandering: str | None

    @classmethod
    def read(cls, rules: Rules, faults: Faults) -> "Exploring":
        written = [(book, book.contents.exploring) for book in rules.books if book.contents.exploring]

        def checks_under(heading: str) -> list[str]:
            named = [(book, name) for book, section in reversed(written) for name in getattr(section, heading)]
            for book, name in named:
                if not (match(name, rules.checks) or rules.is_switched_off(name)):
                    faults.add(book.place / "exploring" / heading, str(unknown("check", name, rules.checks)))
            return _in_play((name for _, name in named), rules.checks)

        sections = [each for each in (defaults().contents.exploring, *(section for _, section in written)) if each]
        return cls(
            checks={purpose: checks_under(purpose) for purpose in PURPOSES},
            takes_a_turn=checks_under("takes_a_turn"),
            springs_on=[key(result) for section in sections for result in section.springs_on],
            wandering=next(iter(_in_play((each.wandering for each in reversed(sections)), rules.settings)), None),
        )

    def purposes_of(self, check: str) -> list[Purpose]:
        return [purpose for purpose, names in self.checks.items() if check in names]


def _in_play(names: Iterable[str], known: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (match(name, known) for name in names))))
