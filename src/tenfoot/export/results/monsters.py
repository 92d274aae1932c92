"""A monster as the rules in use see it, and what was read of a pasted stat block."""

from dataclasses import replace

from tenfoot.export.document import Document, Lines, Section, paragraph, section, warning
from tenfoot.export.listing import ListRow
from tenfoot.export.rows import Tag
from tenfoot.readers.statblocks.printing import print_stat_block
from tenfoot.readers.statblocks.statblock import StatBlock
from tenfoot.rulebook.rules import Rules
from tenfoot.text.lines import LabelledLine
from tenfoot.text.monsters import LACKING, PRINTED_LABELS, Description
from tenfoot.words import capital, listed

NO_SUCH_MONSTER = "No monster has those words."
_NUMBERS_LISTED = 2


def monster_row(monster: Description) -> ListRow:
    numbers = [f"{name} {value}" for name, value in monster.numbers.items()][:_NUMBERS_LISTED]
    lacks = [Tag("a number is missing", "bad")] if LACKING in monster.numbers.values() else []
    return ListRow(monster.name, [*numbers, _hit_dice(monster)], [monster.attacks], [*map(Tag, monster.traits), *lacks])


def _hit_dice(monster: Description) -> str:
    """As printed, with the bonus and the stars that the rules' own count drops. A formula is left out."""
    label = PRINTED_LABELS["hit_dice"]
    printed = monster.printed.get(label, "")
    return f"{label} {printed}" if printed[:1].isnumeric() else ""


def monster_section(monster: Description, rules: Rules) -> Section:
    terms = {"attacks": monster.attacks, **monster.printed, "ability": monster.ability, **monster.inputs}
    return section(
        monster.name,
        paragraph(monster.about),
        *_in_use(monster, rules),
        Lines("terms", [LabelledLine(name, value) for name, value in terms.items() if value]),
        minor=True,
    )


def stat_block_section(block: StatBlock) -> Section:
    return section(
        block.name or "(no name)",
        paragraph(print_stat_block(replace(block, name=None, description=""))),
        *(paragraph(LabelledLine("Trait", each.says)) for each in block.traits),
        *_doubts_about(block),
        minor=True,
    )


def imported_section(block: StatBlock, monster: Description, rules: Rules) -> Section:
    """What was read, and then what the rules make of it."""
    return section(monster.name, *stat_block_section(block).blocks, *_in_use(monster, rules), minor=True)


def _doubts_about(block: StatBlock) -> Document:
    return [
        *(warning(LabelledLine("Assumed", each)) for each in block.assumed),
        *(warning(LabelledLine("Not read", each)) for each in block.unread),
    ]


def under(rules: Rules) -> str:
    return f"under {listed(book.title for book in rules.named_books)}"


def _in_use(monster: Description, rules: Rules) -> Document:
    numbers = ", ".join(f"{name}\xa0{value}" for name, value in monster.numbers.items())
    return [
        paragraph(LabelledLine(capital(under(rules)), numbers)),
        *(warning(LabelledLine("For you to play", each)) for each in monster.left_out),
        *map(warning, monster.remarks),
    ]
