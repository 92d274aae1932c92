"""The words by which a [trait] section is recognised in a stat block, compiled."""

from tenfoot.formula.grids import Grid
from tenfoot.rulebook.monsters.phrase_patterns import pattern, plain
from tenfoot.rulebook.monsters.traits import Trait
from tenfoot.words import choose


class TraitWords:
    """A trait's lists of phrases as regexes. Each of `rows` is (an input, its fixed value or "", its phrases)."""

    def __init__(self, trait: Trait) -> None:
        self.trait, section = trait, trait.section
        self.words, self.unless = pattern(tuple(section.words)), pattern(tuple(section.unless))
        self.never_in = pattern(tuple(section.never_in))
        self.plays, self.cannot_play = pattern(tuple(section.plays)), pattern(tuple(section.cannot_play))
        self.in_prose = pattern(tuple(section.in_prose)) if section.in_prose else self.words
        rows = (
            Grid.read(section.finds).records(trait.place / "finds", ("input", "value", "words"), ["input", "words"])
            if section.finds
            else ()
        )
        self.rows = [
            (
                choose(f"input of {trait.name}", row["input"].text, trait.inputs),
                row["value"].text,
                tuple(map(str.strip, row["words"].text.split(","))),
            )
            for row in rows
        ]
        for name, value, phrases in self.rows:
            pattern(phrases)
            if value:
                trait.inputs[name].read(value)

    def mentions(self, text: str) -> bool:
        return bool(self.words.search(self.unless.sub("_", text)))


def is_printed_in(rider: str | None, trait: Trait) -> bool:
    """Whether the words that follow an attack's damage speak of this trait."""
    words, text = TraitWords(trait), plain(rider or "")
    return words.mentions(text) or bool(words.in_prose.search(words.unless.sub("_", text)))
