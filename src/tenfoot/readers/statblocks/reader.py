"""Reads pasted text into stat blocks, by running each step of the reader in turn."""

from dataclasses import replace
from functools import cache

from tenfoot.errors import TenfootError
from tenfoot.readers.outline.keys import end_of_section, keyed_sections
from tenfoot.readers.outline.markup import check_length
from tenfoot.readers.statblocks.armour import Convention
from tenfoot.readers.statblocks.armourless_games import with_labels
from tenfoot.readers.statblocks.assembly import assemble
from tenfoot.readers.statblocks.columns import column_names, split_columns
from tenfoot.readers.statblocks.fifth_edition import with_colons
from tenfoot.readers.statblocks.headings import running_heads
from tenfoot.readers.statblocks.names import Title, find_title
from tenfoot.readers.statblocks.passages import find_passages, is_a_class
from tenfoot.readers.statblocks.prose import about_one, description, own_section
from tenfoot.readers.statblocks.statblock import StatBlock
from tenfoot.readers.statblocks.tidying import tidied
from tenfoot.readers.statblocks.transposing import labels_before_values
from tenfoot.readers.statblocks.unread_text import unaccounted
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import shelf

_NO_STAT_BLOCK = (
    "There is no stat block in this text. One needs labelled numbers, at least two of armour class, "
    'hit dice and attacks, such as "Goblin: AC 6 [13], HD 1-1, Att 1 × spear (1d6)".'
)


def read_stat_blocks(text: str, ac: Convention | None = None, rules: Rules | None = None) -> list[StatBlock]:
    """Every stat block in the text, in order. `ac` says whether a lone AC is ascending or descending.

    Saves and morale are read as the `rules` say, or else as the base book does.
    """
    blocks, classes = _blocks_and_classes(text, ac, rules)
    if not blocks:
        raise TenfootError(" ".join(classes) or _NO_STAT_BLOCK)
    return [replace(blocks[0], unread=[*blocks[0].unread, *classes]), *blocks[1:]]


def stat_blocks_in(text: str, ac: Convention | None = None, rules: Rules | None = None) -> list[StatBlock]:
    """Like `read_stat_blocks`, for a text that need not have any."""
    return _blocks_and_classes(text, ac, rules)[0]


def _blocks_and_classes(text: str, ac: Convention | None, rules: Rules | None) -> tuple[list[StatBlock], list[str]]:
    """The stat blocks, and a sentence on each character class that is passed over."""
    check_length(len(text))
    text = labels_before_values(with_labels(with_colons(tidied(text))))
    passages = list(find_passages(text))
    if not passages:
        return [], []

    # The text before each passage, and last of all the text after the final one.
    starts = [0, *(passage.end for passage in passages)]
    ends = [*(passage.start for passage in passages), len(text)]
    gaps = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    furniture = running_heads(gaps)
    tables = [split_columns(passage.fields) for passage in passages]
    titles = [find_title(gap, furniture, len(table)) for gap, table in zip(gaps, tables, strict=False)]
    titles.append(Title(start=len(gaps[-1])))

    rules = rules or _base_rules()
    rooms, blocks, classes = keyed_sections(text), [], []
    for place, columns in enumerate(tables):
        title = titles[place]
        if is_a_class(passages[place]):
            classes.append(f"{title.name or 'One block'} looks like a character class, so it is not read as a monster.")
            continue
        end = min(starts[place + 1] + titles[place + 1].start, end_of_section(rooms, passages[place].start, len(text)))
        after = own_section(text[starts[place + 1] : end], title.level)
        prose, named = description(title, after, furniture), column_names(title, len(columns))
        names = [each.name for each in named]
        entry = [
            assemble(fields, each, about_one(prose, each.name, names), ac, rules)
            for fields, each in zip(columns, named, strict=True)
        ]
        statistics = text[passages[place].start : passages[place].end]
        lost = unaccounted(gaps[place][title.start :] + statistics + after, statistics, entry)
        blocks += [replace(each, unread=[*each.unread, *lost]) for each in entry]
    return blocks, classes


@cache
def _base_rules() -> Rules:
    return Rules.load(shelf()["base"])
