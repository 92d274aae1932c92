"""What a day of travel asks for and does, by the rulebooks' [travel] sections."""

from collections.abc import Mapping, Sequence

from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import formula
from tenfoot.formula.faults import Written
from tenfoot.formula.formula import Formula
from tenfoot.formula.values import NUMBER, TEXT
from tenfoot.frozen import frozen
from tenfoot.rulebook.compile_context import CompileContext
from tenfoot.rulebook.effects.remarks import Remarks
from tenfoot.rulebook.effects.rule_rows import Rule, read_triggers
from tenfoot.rulebook.fields import Field, asks_under, declare
from tenfoot.rulebook.rules_by_owner import NOBODY

DAY_STARTS = "day starts"


@frozen
class Travel:
    """`pace` is over `me`. The rest read the `inputs`, the lowest `pace`, who is `slowest`, and the `miles`."""

    inputs: Mapping[str, Field]
    pace: Formula
    animal_pace: Formula
    miles: Formula
    barred: Remarks
    rules: Sequence[Rule]

    @classmethod
    def read(cls, context: CompileContext) -> "Travel":
        rules = context.rules
        sections = [(book, book.contents.travel) for book in rules.books if book.contents.travel]
        written = rules.written_under("travel")
        if not written.keys() >= {"pace", "miles"}:
            raise TenfootError("These rules do not say how to travel: no book has [travel], with pace and miles.")
        inputs = declare(asks_under(rules.books, "travel"), context.language())
        asking = context.party_language().knowing({name: each.kind for name, each in inputs.items()})
        paced = asking.knowing({"pace": NUMBER, "slowest": TEXT})
        language = paced.knowing({"miles": NUMBER})
        for_an_animal = asking.knowing({"pace": NUMBER, "animal": TEXT})
        animal_pace = written.get("animal_pace", Written("pace", written["pace"].place))
        daily: list[Rule] = []
        for book, section in sections:
            if section.rules:
                owner, place = f"{book.title}'s travel", book.place / "travel" / "rules"
                read = read_triggers(owner, section.rules, place, rules, language, absent=NOBODY, allowed=[DAY_STARTS])
                daily += read.get(DAY_STARTS, ())
        barred = (Written(section.barred or "", book.place / "travel" / "barred") for book, section in sections)
        return cls(
            inputs,
            pace=formula(written["pace"], asking, NUMBER, dice=False),
            animal_pace=formula(animal_pace, for_an_animal, NUMBER, dice=False),
            miles=formula(written["miles"], paced, NUMBER, dice=False),
            barred=Remarks.read(language, *barred),
            rules=daily,
        )
