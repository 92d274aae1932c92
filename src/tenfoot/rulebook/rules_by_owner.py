"""Compiles the `rules` table of a monster, a condition, the clock and so on. Its owner decides what it may use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tenfoot.errors import TenfootError
from tenfoot.formula.definitions import Sentence
from tenfoot.formula.faults import Place
from tenfoot.formula.values import Kind
from tenfoot.rulebook.compile_context import CompileContext
from tenfoot.rulebook.effects.deeds import read_deeds
from tenfoot.rulebook.effects.rule_rows import NO_SOURCE, Rule, Triggers, read_triggers
from tenfoot.rulebook.effects.trigger_names import OF_CREATURES, OF_THE_CLOCK, OF_THE_PARTY
from tenfoot.rulebook.source.books import Book
from tenfoot.words import choose

# The sections without a name that can have a `rules` table for `rules_in_book`.
RULE_HEADINGS = ("fight", "sheet", "clock", "party")
NOBODY = NO_SOURCE | dict.fromkeys(
    ("me", "attackers"), "The clock is nobody. Write party under who, and it for each of them."
)


def owned_rules(
    context: CompileContext,
    owner: str,
    text: str | None,
    place: Place,
    *,
    counts: Mapping[str, Kind] = {},
    absent: Mapping[str, str] = NO_SOURCE,
    allowed: Sequence[str] = OF_CREATURES,
) -> Triggers:
    """Compiles one owner's `rules` table, if it has any.

    The rules can use the owner's `counts` and the `allowed` triggers, but not the `absent` names.
    """
    if text:
        with context.faults.at(place):
            language = context.rule_language(counts)
            return read_triggers(owner, text, place / "rules", context.rules, language, absent=absent, allowed=allowed)
    return {}


def rules_in_book(context: CompileContext, book: Book, heading: str) -> Triggers:
    """One book's rules under [sheet], [fight], [clock] or [party]."""
    text, place = getattr(getattr(book.contents, heading), "rules", None), book.place / heading
    if heading == "clock":
        return owned_rules(context, f"{book.title}'s clock", text, place, absent=NOBODY, allowed=OF_THE_CLOCK)
    if heading == "party" and text:
        owner, allowed = f"{book.title}'s party", OF_THE_PARTY
        return read_triggers(
            owner, text, place / "rules", context.rules, context.party_language(), absent=NOBODY, allowed=allowed
        )
    if heading == "fight":
        # Campaigns store which rows have had their `once`, by keys that start with this name. Nobody is shown it.
        keyed = owned_rules(context, book.path.name if book.path else f"{book.name}.toml", text, place)
        return {when: [replace(rule, owner=book.title) for rule in rules] for when, rules in keyed.items()}
    return owned_rules(context, book.title, text, place)


def table_row_rule(context: CompileContext, table: str, do: str, who: str) -> Rule:
    """What a row of a random table does. `me` is whoever it was rolled for."""
    whom = choose("who", who or "me", ["me", "party", "monsters"])
    rule = Rule(table, table, "rolled", whom, None, read_deeds(do, context.rule_language()), Sentence("", ("",)))
    if rule.needs_a_trigger or rule.footprint.reads("target"):
        raise TenfootError("A table's row knows only me, for whom it is rolled, the party and the monsters.")
    return rule
