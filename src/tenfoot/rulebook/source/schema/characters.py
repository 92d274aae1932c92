"""The keys of a character's sheet, and of the party's."""

from typing import Any

from tenfoot.rulebook.source.schema.base import Asks, Formulas, Section, Source, Words, a_key


class Sheet(Section):
    summary: str | None = a_key("Describes a character in a line.")
    ask: Asks = a_key("A field of every sheet, read as me.NAME.", {})
    let: Formulas = a_key("A value that is worked out from the fields.", {})
    roll: Formulas = a_key("Another way to roll a field for a new character, in which usual is the old way.", {})
    shows: Words | None = a_key("The let values that are shown with a sheet.")
    boxes: Formulas = a_key("A group of boxes on the sheet: a table of box, shows, note and if.", {})
    level_hp: Source | None = a_key(
        "A formula for the hit points that a new level adds. In it, level is the new one and usual is the old way. "
        "It adds at least 1, unless it is written as max(0, ...). One who is rolled above level 1 gains it too."
    )
    level_barred: str | None = a_key("A table of if and say, which refuses a new level.")
    notices: str | None = a_key("A table of if and say, each told when it comes true.")
    worn: Words | None = a_key("The fields that hold what is worn or wielded.")
    rank: str | None = a_key("The field that holds a place in the marching order.")
    level: str | None = a_key("The field that is the level.")
    gear: str | None = a_key("The list that holds the gear.")
    spells: str | None = a_key("The list of the spells that a character holds.")
    xp: str | None = a_key("The field that is experience.")
    purse: str | None = a_key("The field that pays in a shop.")
    names: Words | None = a_key("Names for characters who are rolled without one.")
    lineup: list[dict[str, Any]] | None = a_key("Fields for each rolled character in turn.")
    rules: str | None = a_key("A table of when, if, who, do and say, for every character.")


class Party(Section):
    ask: Asks = a_key("A count that belongs to nobody, read as party.NAME.", {})
    let: Formulas = a_key("A formula with a name, for the party's rules.", {})
    watches: Words = a_key("Words of counts_as that the status keeps track of.", [])
    status: str | None = a_key("A table of if and say, for the status.")
    rules: str | None = a_key("A table of when, if, who, do and say, with no me.")
