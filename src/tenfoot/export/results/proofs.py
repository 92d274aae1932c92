"""The report on a rulebook that was proofread. One with faults gives an error instead."""

from collections.abc import Callable, Iterator

from tenfoot.authoring.proofreading.doubts import waits_for_a_setting
from tenfoot.authoring.proofreading.locating import line_finder
from tenfoot.authoring.proofreading.proofs import Proof, capped
from tenfoot.authoring.rehearsal.book_rows import BookRow
from tenfoot.authoring.rehearsal.watching import Firings
from tenfoot.export.document import Block, Document, Lines, Section, Span, paragraph, section, small_print, warning
from tenfoot.formula.faults import Place
from tenfoot.text.lines import LabelledLine
from tenfoot.words import counted, listed, spoken

_ROWS_SHOWN = 60


def proof_document(proof: Proof) -> Document:
    return [*proof_verdict(proof), *proof_details(proof)]


def proof_verdict(proof: Proof) -> Document:
    """What must be seen before the book is adopted."""
    at = _locator(proof)
    return [_verdict(proof), *map(warning, capped([f"{at(place)}: {says}" for place, says in proof.warnings]))]


def proof_details(proof: Proof) -> Document:
    at = _locator(proof)
    replaced = capped([f"{at(each.place)}: {each.says}" for each in proof.replaces if not each.by_name_alone])
    points = Lines("points", [LabelledLine("", each) for each in [*replaced, *proof.by_hand]])
    return [*([points] if points else []), *proof_in_play(proof)]


def proof_in_play(proof: Proof) -> Document:
    """What the book did when it was played."""
    return [block for block in (_what_it_did(proof, _locator(proof)), _sample_round(proof)) if block]


def _locator(proof: Proof) -> Callable[[Place], str]:
    line_of = line_finder(proof.book)
    return lambda place: f"Line {number}" if (number := line_of(place)) else str(place)


def _verdict(proof: Proof) -> Block:
    book = proof.book
    if proof.doubts:
        return warning(f"{book.place} may not do what you mean: {counted(len(proof.doubts), 'thing')} to look at.")
    checks, monsters = [each for each in book.contents.check.values() if not each.template], book.contents.monster
    held = [counted(len(checks), "check"), *([counted(len(monsters), "monster")] if monsters else [])]
    verdict = Span(f"{book.place} has no faults:", "good news")
    return paragraph(verdict, f"{', '.join(held)}, {counted(proof.examples, 'example')} passed.")


def _what_it_did(proof: Proof, at: Callable[[Place], str]) -> Section | None:
    played, line_of = proof.rehearsal, line_finder(proof.book)
    rows = [row for row in played.in_play if row.place.file == proof.book.place.file]
    if not rows:
        return None
    spans = [(played.fights, "fight"), (played.turns, "turn"), (played.days, "day")]
    samples = listed(counted(count, noun) for count, noun in spans if count) if played.turns else "a few tries"
    rows.sort(key=lambda row: line_of(row.place) or 0)
    entries = [section(f"{at(row.place)}: {row.label}", *_of_row(row, proof), minor=True) for row in rows[:_ROWS_SHOWN]]
    more = small_print(f"And {counted(len(rows) - _ROWS_SHOWN, 'more row')}.") if rows[_ROWS_SHOWN:] else None
    return section(f"What it did in {samples}", *entries, more)


def _sample_round(proof: Proof) -> Section | None:
    """For a book that changes how a fight goes by a formula, which has no row to count."""
    fight, lines = proof.book.contents.fight, proof.rehearsal.first_round
    return (
        section("A sample round", small_print(*lines))
        if fight and fight.model_fields_set - {"rules"} and lines
        else None
    )


def _of_row(row: BookRow, proof: Proof) -> Iterator[Block]:
    in_play, on_command, pushed = every = proof.rehearsal.of(row)
    idle = "" if any(each.changed_something for each in every) else " It changed nothing."
    if in_play.times:
        yield paragraph(f"Fired {counted(in_play.times, 'time')}{_on_whom(in_play)}.{idle}")
    elif on_command.times:
        yield paragraph(f"Tried by hand, it fired {counted(on_command.times, 'time')}{_on_whom(on_command)}.{idle}")
    elif pushed.times:
        yield paragraph(f"Rare: it fired only with other characters, or with loaded dice.{idle}")
    elif settings := waits_for_a_setting(row):
        yield paragraph(f"Never fired, with the usual {listed(map(spoken, settings))}.")
    else:
        yield paragraph("Never fired.")
    if example := in_play.example or on_command.example or pushed.example:
        yield small_print("For example:", *example)


def _on_whom(firings: Firings) -> str:
    characters, monsters = firings.on["character"], firings.on["monster"]
    if characters and monsters:
        return f": {characters:,} on characters and {monsters:,} on monsters"
    return ", only on characters" if characters else ", only on monsters" if monsters else ""
