"""The keys of a condition."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from tenfoot.rulebook.source.schema.base import Formulas, Section, Source, Word, Words, a_key, as_list, dotted

Deed = Annotated[
    Literal["act", "attack", "defend", "cast", "flee", "harm its source", "be seen", "be hit", "be healed"], Word
]


class Condition(Section):
    like: str | None = a_key("An earlier condition, whose keys hold wherever this has none.")
    about: str = a_key("A description, for the referee.", "")
    worded: Annotated[Literal["is", "has", "is under"], Word] = a_key(
        "Whether the log says that its bearer is, has or is under it.", "is"
    )
    cannot: Annotated[list[Deed], BeforeValidator(as_list)] = a_key("What its bearer cannot do.", [])
    source_cannot: Annotated[list[Deed], BeforeValidator(as_list)] = a_key(
        "What the creature that caused it cannot do meanwhile.", []
    )
    ends_with_source: bool = a_key("If true, it ends when that creature is out.", False)
    secret: bool = a_key("If true, the players are not told of it.", False)
    takes_up: str | None = a_key("A word. A creature has room for one condition with that word.")
    keeps_on: Words = a_key("Qualities or names of the worn things that its bearer cannot part with.", [])
    lasts: str | None = a_key("Such as 3 rounds, 2d4 turns or for good. By default, until the fight ends.")
    while_: Source | None = a_key("A formula over me. The condition holds exactly while that does.", alias="while")
    puts_out: bool = a_key("If true, its bearer is out, though alive, until it ends.", False)
    fatal: bool = a_key("If true, a forecast counts its bearer as dead.", False)
    counts_as: Words = a_key("Words for its kind, to which a creature can be immune.", [])
    adds: Annotated[Formulas, BeforeValidator(dotted)] = a_key(
        "An amount for a number such as AC, for damage, for a check such as attack, or for every_roll.", {}
    )
    advantage: Words = a_key("The checks on which it gives advantage.", [])
    disadvantage: Words = a_key("The checks on which it gives disadvantage.", [])
    stacks: bool = a_key("If true, each gain of it is one more level, and each level adds its amounts.", False)
    keeps: Formulas = a_key("A count that its rules can change.", {})
    rules: str | None = a_key("A table of when, if, who, do and say, in which me is the bearer.")
