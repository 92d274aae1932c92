"""The keys of monsters, their stat blocks and their traits."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tenfoot.rulebook.source.schema.base import MAX_NAMED, Asks, Formulas, Section, Source, Words, a_key


class StatBlock(Section):
    shows: Words | None = a_key("The values that are shown with a monster.")
    let: Formulas = a_key("A number of every monster, worked out from printed.NAME.", {})
    saves: Words = a_key("The saves, in the order that they are printed.", [], max_length=20)
    classes: dict[str, Words] = a_key("The letters that stand for a class in printed saves.", {}, max_length=MAX_NAMED)
    classless: dict[str, Words] = a_key("The same, for those who have no level.", {}, max_length=MAX_NAMED)
    morale_dice: str | None = a_key("The dice on which a printed morale is a score.")


def _as_uses(value: object) -> object:
    """Normalises a `with` value, which is one trait or a list, each a name or a table, to a list of tables."""
    each = value if isinstance(value, list) else [value]
    return [{"trait": one} if isinstance(one, str) else one for one in each]


Uses = Annotated[list[dict[str, Any]], BeforeValidator(_as_uses), Field(max_length=50)]


class Trait(Section):
    like: str | None = a_key("An earlier trait, whose keys hold wherever this has none.")
    about: str = a_key("What it does, in words.", "")
    ask: Asks = a_key("An input, such as a save's modifier.", {})
    keeps: Formulas = a_key("A count that its rules can change.", {})
    sets: Formulas = a_key("A formula for what the monster resists or is, or a number that it lacks.", {})
    rules: str | None = a_key("A table of when, if, who, do and say.")
    times: Source | None = a_key("A formula for how often its rows are played.")
    says: str | None = a_key("A table of if and say, which puts it into words for one monster.")
    daily: Words = a_key("The counts that a monster keeps from one fight to the next, until the day ends.", [])
    played_if: Source | None = a_key("A formula for whether its rows can be played.")
    needs: Words = a_key("The inputs that it cannot do without.", [])
    matters: dict[str, Words] = a_key("The values of another input for which this one matters.", {})
    words: Words = a_key("Phrases that call for it in a stat block.", [])
    in_prose: Words = a_key("Phrases that call for it in a sentence, if those differ.", [])
    unless: Words = a_key("Phrases that are passed over.", [])
    never_in: Words = a_key("Phrases that rule out their whole passage.", [])
    plays: Words = a_key("Phrases that only say what its rules do.", [])
    cannot_play: Words = a_key("Phrases that leave their passage to the referee as well.", [])
    claims: bool = a_key("If true, its words can call for no other trait.", False)
    beside_damage: bool = a_key("If true, its words count only if they stand alone after an attack's damage.", False)
    own_if: str = a_key("A yes or no input that makes it the monster's own, and no attack's.", "")
    finds: str | None = a_key("A table of input, words and value, which reads its inputs from the text.")


class Reading(Section):
    harmless: Words = a_key("Phrases that make no difference to a fight.", [])
    weaknesses: Words = a_key("Phrases that tell of a weakness.", [])
    defences: Words = a_key("Phrases that tell of a defence.", [])
    vague: Words = a_key("Phrases that are harmless if a trait is found.", [])
    combat: Words = a_key("Phrases that make a headed paragraph an ability.", [])
    others: Words = a_key("Phrases that are about other creatures.", [])
    unless: Words = a_key("Phrases that every trait passes over.", [])
    rules: Words = a_key("Phrases that make a sentence an ability.", [])


class MonsterAttack(Section):
    name: str = a_key("What the attack is.", "attack")
    count: Source = a_key("How many it makes.", "1")
    bonus: Source | None = a_key("What it adds to hit.")
    damage: Source | None = a_key("Its dice.")
    kind: str | None = a_key("Its kind of damage.")
    rider: str | None = a_key("What else a hit does, in words.")
    ranged: bool = a_key("If true, it is not melee.", False)
    alternative: bool = a_key("If true, it follows an “or”.", False)
    with_: Uses = a_key("The traits of a hit.", [], alias="with")


class Size(Section):
    hit_dice: Source = Field(description="Its hit dice at this size.")
    hp: Source | None = a_key("Its hit points at this size.")
    ac_ascending: Source | None = a_key("Its AC at this size, where higher is better.")
    ac_descending: Source | None = a_key("Its AC at this size, where lower is better.")
    attack_bonus: Source | None = a_key("Its attack bonus at this size.")
    thac0: Source | None = a_key("Its THAC0 at this size.")
    xp: Source | None = a_key("Its experience at this size.")
    attacks: list[MonsterAttack] | None = a_key("Its attacks at this size.")


class Monster(Section):
    like: str | None = a_key("Another monster, whose keys hold wherever this has none.")
    is_: Words = a_key("Words for what it is, such as undead.", [], alias="is")
    about: str = a_key("A description.", "")
    notes: str = a_key("Notes for the referee.", "")
    ability: str = a_key("What its rules do, in words.", "")
    special: str = a_key("Abilities in words, in which traits are looked for.", "")
    appearing: Source | None = a_key("How many are met.")
    ac_ascending: Source | None = a_key("Its AC, where higher is better.")
    ac_descending: Source | None = a_key("Its AC, where lower is better.")
    hit_dice: Source | None = a_key("Its hit dice, such as 2 or 3+1.")
    hp: Source | None = a_key("Its hit points, or a list such as 6, 5, 3 that gives one to each.")
    hp_is_average: bool = a_key("If true, hp is only the average of its hit dice, which are rolled.", False)
    attacks: list[MonsterAttack] = a_key("A list of its attacks.", [])
    attack_bonus: Source | None = a_key("What it adds to hit.")
    thac0: Source | None = a_key("What it needs to hit AC 0.")
    initiative: Source | None = a_key("What it adds to initiative.")
    stealth: Source | None = a_key("How well it ambushes.")
    morale: Source | None = a_key("Its morale score, or none.")
    movement: Source | None = a_key("Its movement, in words.")
    saves: Source | None = a_key("Its saves as printed, such as F2.")
    alignment: str | None = a_key("Its alignment.")
    resists: Words = a_key("Kinds of damage that it resists.", [])
    vulnerable: Words = a_key("Kinds of damage that hurt it more.", [])
    immune: Words = a_key("Kinds of damage and of condition that do nothing to it.", [])
    harmed_only_by: Words = a_key("The only kinds of damage that hurt it.", [])
    xp: Source | None = a_key("The experience for beating it.")
    treasure: str | None = a_key("Its treasure type.")
    with_: Uses = a_key("Its traits.", [], alias="with")
    sizes: list[Size] = a_key("A list of its sizes.", [], max_length=50)
    other: dict[str, Source] = a_key("Any other labelled text. A score that sheets have too is read as theirs is.", {})
    ask: Asks = a_key("An input, given after its name.", {})
    in_forecast: Formulas = a_key("The value that an input has in a forecast.", {})
    keeps: Formulas = a_key("A count that its rules can change.", {})
    bond: Formulas = a_key("What is rolled when it takes a master.", {})
    rules: str | None = a_key("A table of when, if, who, do and say.")
