"""Finds a block's name in the text before it."""

import re
from dataclasses import replace

from tenfoot.frozen import frozen
from tenfoot.readers.statblocks.fields import FULL_STOP
from tenfoot.readers.statblocks.headings import (
    LONGEST_ENTRY,
    PAGE_NUMBER,
    Rank,
    bare,
    heading_level,
    is_title_case,
    rank,
    unnumbered,
)
from tenfoot.readers.statblocks.values import BRACKETS, unwrapped
from tenfoot.words import quoted

_MOST_WORDS = 8
_LONGEST_LINE = 400
_COUNT = r"\d*d\d+(?:[+-]\d+)?|\d+(?: ?[-–] ?\d+)?"
_COUNT_FIRST = re.compile(rf"({_COUNT})(?: ?[x×])? (?!HD\b|headed)(?=\D)", re.I)
_COUNT_WITHIN = re.compile(rf"[a-z](?<!level)(?<!type)(?<!rank) (?:{_COUNT}) (?!HD)[a-z]", re.I)
_COUNT_LAST = re.compile(rf" ?[(\[][x×]?({_COUNT})[x×]?[)\]]| [x×] ?(\d+)$", re.I)
_SENTENCE_END = re.compile(rf"{FULL_STOP}|[!?;](?=\s)", re.I)
_SENTENCE_WORD = re.compile(
    r"\b(?:is|are|ha(?:s|ve)|by|there|here|contains?|holds?|lives?|lurks?|you|they)\b|^(?:Contains|Holds|Houses|Hides) "
)
_LAST_NOUNS = re.compile(
    r".*(?:\b(?:an?|the|some|several|two|three|four|five|six|seven|eight|nine|ten|twelve|is|are|by) "
    rf"|(?<!\S)(?=(?:{_COUNT}) \D))(.+)",
    re.I,
)


@frozen
class Title:
    start: int  # Where the text stops belonging to the block before.
    name: str | None = None
    count: str | None = None
    level: int = 0  # Of its heading, if that is a marked one.
    prose: str = ""  # Between the name and the statistics.
    columns: tuple[str, ...] = ()
    note: str | None = None


def clean_name(written: str) -> tuple[str, str | None]:
    """The name without its list number and its count, and that count."""
    name = unwrapped(bare(written).replace("†", "").replace("‡", "")).strip(" :.,;-–—=/@~")
    if first := _COUNT_FIRST.match(name):
        return name[first.end() :], first[1]
    if last := _COUNT_LAST.search(name):
        return name[: last.start()] + name[last.end() :], last[1] or last[2]
    return name, None


def find_title(lead: str, furniture: set[str], columns: int) -> Title:
    """The name, count and opening prose of a block, from `lead`, the text since the previous block.

    `furniture` is the page headers to skip, and `columns` the number of monsters side by side.
    """
    above, _, same_line = lead.rpartition("\n")
    if columns > 1:
        return _table_title(above, furniture, columns)
    heading = _heading(above, furniture)
    title = _run_in_title(lead, len(lead) - len(same_line))
    if not title:
        if heading:
            return replace(heading, prose=f"{heading.prose}\n{same_line.rstrip('([')}")
        return _paragraph_title(above) or Title(len(lead))
    if heading and heading.name and title.name and _share_a_word(heading.name, title.name):
        # The monster has an entry of its own, and the prose under that heading is about it.
        return replace(title, start=heading.start, level=heading.level, prose=f"{heading.prose}\n{title.prose}")
    return title


def _share_a_word(one: str, other: str) -> bool:
    stems = [{word.removesuffix("s") for word in re.findall(r"\w{3,}", name.lower())} for name in (one, other)]
    return bool(stems[0] & stems[1] - {"the", "giant"})


def _titled(written: str, start: int, prose: str = "") -> Title:
    name, count = clean_name(written)
    return Title(start, name or None, count, heading_level(written), prose)


def _is_name(words: str) -> bool:
    outside_brackets = re.sub(BRACKETS, "", words)
    is_short = len(outside_brackets.split()) <= _MOST_WORDS and len(words) <= 100
    return is_short and not _SENTENCE_WORD.search(outside_brackets) and bool(re.search(r"[^\W\d]", words))


def _run_in_title(lead: str, line_start: int) -> Title | None:
    """A name on the same line as the statistics, as in "Orcs (4): AC 6" or "Here live 4 orcs (AC 6"."""
    line = lead[line_start:].lstrip(".;,)] ")
    line_start = len(lead) - len(line)
    written = bare(line).rstrip(" \t:([-–—,=•")
    if not re.search(r"[^\W\d]", written) or re.fullmatch(r"(?:\w+ )?stat(?:s|istics)", written, re.I):
        return None
    if written.endswith((".", "!", "?")):
        # The name comes first, if at all: "Orc. Pig-faced and cruel. AC 6".
        name, *rest = re.split(rf"{FULL_STOP}|:| [-–—] ", written, maxsplit=1, flags=re.I)
        is_plain_sentence = not is_title_case(name) and bool(lead[:line_start].strip()) and len(name.split()) > 3
        is_wrapped = name[:1].islower() and lead[line_start - 2 : line_start].strip() != ""
        return (
            _titled(name, line_start, "".join(rest))
            if _is_name(name) and not (is_plain_sentence or is_wrapped)
            else None
        )
    ending = written[-_LONGEST_LINE:]
    masked = re.sub(BRACKETS, lambda group: "_" * len(group[0]), ending)
    last = ending[max((end.end() for end in _SENTENCE_END.finditer(masked)), default=0) :].strip()
    start = max(line_start, lead.rfind(last)) if last != written else line_start
    is_aside = line.rstrip().endswith(("(", "["))
    if is_aside and last == written and last[:1].islower() and lead[:line_start].endswith("\n"):
        last = f"{lead[max(0, line_start - 80) : line_start].rpartition('.')[2].strip()} {last}".strip()
    name, colon, remark = last.partition(": ")
    if colon and is_aside:
        last = remark
    elif colon and _is_name(name) and not is_title_case(remark):
        return _titled(name, start, remark)
    is_clause = re.match(r"(?:and|or|with|an?) ", last) or (is_aside and _COUNT_WITHIN.search(last))
    if _is_name(last) and not is_clause:
        return replace(_titled(last, start), level=heading_level(line))
    nouns = _LAST_NOUNS.fullmatch(re.sub(r" (?:has|have|with|is|are)(?: an?)?$", "", unwrapped(last)))
    if not (nouns and _is_name(nouns[1])):
        return None
    title = _titled(nouns[1], start, last)
    return replace(title, note=f"Took the name {quoted(title.name)} from the sentence before the statistics.")


def _heading(above: str, furniture: set[str]) -> Title | None:
    """The nearest line above a block that could be its name. Of several adjacent lines, the likeliest is taken."""
    lines = above.rsplit("\n", LONGEST_ENTRY)
    best: tuple[Rank, int] | None = None
    fallback = None
    for place in reversed(range(len(lines))):
        line = lines[place]
        if not line or PAGE_NUMBER.fullmatch(line):
            continue
        before, after = lines[place - 1][-200:] if place else "", "".join(lines[place + 1 : place + 2])
        ranked = rank(line, before, after) if len(line) < 200 else Rank.NONE
        if ranked and unnumbered(line) in furniture:
            fallback = place if fallback is None else fallback
        elif ranked is Rank.PHRASE and fallback is not None and not best:
            continue
        elif ranked and (not best or (best[0] is Rank.PHRASE and ranked > Rank.PHRASE)):
            best = ranked, place
        elif best:
            break
    chosen = best[1] if best else fallback
    if chosen is None:
        return None
    prose = "\n".join(lines[chosen + 1 :])
    return _titled(lines[chosen], len(above) - len("\n".join(lines[chosen:])), prose)


def _paragraph_title(above: str) -> Title | None:
    """A name that opens the paragraph before the block, as in "Orc: These pig-faced raiders..."."""
    paragraph = above.rstrip().rpartition("\n\n")[2]
    opening = re.match(r"([^:.\n]{2,60})(?:[:.]| [-–—] )", bare(paragraph))
    if not (opening and is_title_case(opening[1]) and _is_name(opening[1])):
        return None
    return _titled(opening[1], len(above.rstrip()) - len(paragraph), bare(paragraph)[opening.end() :])


def _table_title(above: str, furniture: set[str], columns: int) -> Title:
    """The heading of a table with a monster in each column, and the names in its top row."""
    higher, _, top_row = above.rstrip().rpartition("\n")
    top_row = top_row[:_LONGEST_LINE]
    for edge in ("\t", "  ", None):
        cells = [cell.strip() for cell in bare(top_row).split(edge) if cell.strip()]
        if not edge and len(cells) == 2 * columns and len(set(cells)) < len(cells):
            cells = [f"{one} {two}" for one, two in zip(cells[::2], cells[1::2], strict=True)]
        if len(cells) == columns or (len(cells) == columns + 1 and edge):
            title = _heading(higher, furniture)
            if not title and len(cells) > columns and rank(cells[0], "", ""):
                title = _titled(cells[0], len(higher))
            if title or edge or not heading_level(top_row):
                return replace(title or Title(len(higher)), columns=tuple(cells[-columns:]))
    return _heading(higher, furniture) or _heading(above, furniture) or Title(len(above))
