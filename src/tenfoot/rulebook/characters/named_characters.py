"""Reading the sheet of a character who is known only by name, such as a retainer's employer."""

from tenfoot.formula.footprint import Footprint
from tenfoot.formula.formula import Formula, Function
from tenfoot.formula.terms import Term, a_check
from tenfoot.formula.values import TEXT, Absent, Kind, Run, Scope

# Before a name, it asks the world for that character's profile. The answer is None if there is nobody of that name.
NAMED = "@"


def naming_terms(creature: Kind) -> dict[str, Term[Function]]:
    return {
        "character": Term(
            Function((TEXT,), creature, _character, footprint=Footprint(names=frozenset(["party"]))),
            "The member of the party who has this name, to read their sheet.",
            '[sheet]\nask.mentor = { is = "character", default = "" }\n\n'
            + a_check("recall-a-lesson", "d6 <= either(character(me.mentor).level, 1)"),
            "name",
        )
    }


def _character(name: Formula) -> Run:
    fields = " or ".join(sorted(name.footprint.members))
    unnamed = (
        f"This needs a character's name under {fields}, and there is none." if fields else "No character is named."
    )

    def character(scope: Scope) -> object:
        wanted = name.run(scope)
        try:
            found = scope["party"][NAMED + wanted]
        except KeyError:
            # Outside a campaign there is no party.
            found = None
        if found is None:
            raise Absent(f"There is nobody called {wanted} in the party." if wanted else unnamed)
        return found

    return character
