"""The keys of things and coins, the shop, items and spells."""

from typing import Annotated

from pydantic import Field

from tenfoot.rulebook.source.schema.base import (
    MAX_NAMED,
    MAX_SECTIONS,
    Asks,
    Formulas,
    Section,
    Source,
    Words,
    a_key,
)
from tenfoot.rulebook.source.schema.checks import Aim


class Shop(Section):
    wares: str | None = a_key("The name of a table whose first column is what is sold.")
    purse: str | None = a_key("The field that pays.")
    lot: Source | None = a_key("A formula over item, for how many the price buys.")
    price: Source | None = a_key("A formula over item.")
    buys_at: Source | None = a_key("The percentage of its price that a thing fetches when sold. By default, 50.")


class Coin(Section):
    worth: float = Field(ge=0.000001, le=1_000_000, description="In the coin that has worth = 1.")
    also_called: Words = a_key("Its other names.", [])


class Things(Section):
    coins: dict[str, Coin] = a_key("The coins, in place of the usual ones.", {}, max_length=20)
    also_called: dict[str, Words] = a_key("Other names for a kind of thing.", {}, max_length=MAX_SECTIONS)
    qualities: dict[str, Words] = a_key("Words such as silver, each with its other forms.", {}, max_length=MAX_NAMED)
    hidden: Words = a_key("The qualities that cannot be seen, such as cursed.", [])
    magic: Words = a_key("Sorts of thing, such as potion, that are unnamed when they are found.", [])
    adjectives: Words = a_key("Words that describe the thing before the comma, and start no new one.", [])
    weights: dict[str, Annotated[int, Field(ge=1, le=1_000_000)]] = a_key(
        "What a unit such as lb comes to, in the game's own measure of weight.", {}, max_length=MAX_NAMED
    )
    shoots: dict[str, str] = a_key("The missile that a weapon needs.", {}, max_length=MAX_SECTIONS)
    load: str | None = a_key("The value of a sheet that is the weight carried.")
    speed: str | None = a_key("The value of a sheet that a load lowers. At 0, no more is picked up.")
    carried_worth: str | None = a_key("The party's count that takes in the worth of the treasure that is carried.")
    lying_worth: str | None = a_key("The party's count that takes in the worth of what lies before it.")
    hoard_check: str | None = a_key("The check that rolls a treasure. Its first input with choices is the type.")
    lair_types: Words = a_key("The treasure types that a fight offers to roll, if its monsters name them.", [])


class Use(Aim):
    like: str | None = a_key("An earlier one, whose keys hold wherever this has none.")
    about: str = a_key("What it does, in words.", "")
    ask: Asks = a_key("An input, which is given as it is used.", {})
    barred: str | None = a_key("A table of if and say, which refuses it.")
    first: Formulas = a_key("Dice that are rolled once for all its targets.", {})
    lasts: str | None = a_key("A length of time, such as 2d4 turns.")
    do: str = a_key("Verbs, done to each target in turn.", "")
    say: str = a_key("A sentence for the log.", "")


class Item(Use):
    kept: bool = a_key("If true, it is not used up.", False)
    charges: Source | None = a_key("How many uses a new one has.")
    casts: str | None = a_key('The spell that it casts, or "any" for whichever its own name gives.')
    carried: Words = a_key("Conditions that its bearer has for as long as they have it.", [])
    worn: Words = a_key("Conditions that its bearer has while they wear or wield it.", [])
    lit: str | None = a_key("The condition that it gives once lit. It burns for as long as that lasts.")
    looks: str | None = a_key("What players are told that it is, from when it is found until it is named.")


class Spell(Use):
    level: dict[str, Annotated[int, Field(ge=0, le=100)]] = a_key("Its level on each list that it is on.", {})
    range: str = a_key("Its range, in words.", "")


class Casting(Section):
    list: Source | None = a_key("A formula over me, for the name of their list of spells.")
    slots: Source | None = a_key("A formula over me and spell_level, for how many they can hold.")
    left: Source | None = a_key("A formula over me and spell, for how often they can still cast it.")
    known: Source | None = a_key("A formula over me, for the spells that they can cast. By default, those they hold.")
    ask: Asks = a_key("An input of every spell, read as spell.NAME.", {})
    from_: Formulas = a_key("A formula over me and spell, for an input that is not given.", {}, alias="from")
    barred: str | None = a_key("A table of if and say, which refuses any spell.")
