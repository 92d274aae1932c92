"""One character on one page."""

from tenfoot.export.document import Boxes, Form, Lines, Section, Table, section
from tenfoot.export.printed.cards import chances_of
from tenfoot.export.printed.chances import PrintedChances
from tenfoot.export.printed.page import Page
from tenfoot.rulebook.characters.layout import Box
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.game import Game
from tenfoot.text.checks import in_plain_words
from tenfoot.text.lines import LabelledLine
from tenfoot.text.rules import RulesInWords
from tenfoot.things.stacks import Things
from tenfoot.words import capital, label

_SPARE_LINES = 6


def character_sheet(game: Game, sheet: Sheet) -> Page:
    """It has nothing that their player may not see."""
    rules, sheets = game.rules, game.rules.sheets
    sheet = sheets.wardrobe.as_known(sheet)
    written, me = sheets.filled(sheet), sheets.profile(sheet)
    filled = game.sheet_layout.filled(me, secrets=False)
    spells = written.get(sheets.roles.spells, ()) if rules.spells else ()
    in_words = RulesInWords(game, secrets=False)
    lines = [
        LabelledLine(box.label, box.value)
        for box in filled.lines
        if not spells or box.label != label(sheets.roles.spells)
    ]
    lines += [LabelledLine("", each) for each in sheets.notices.said(me, secrets=False)]
    checks = [in_plain_words(check, rules) for check in rules.checks.values() if not check.reads_secrets]
    memorised = [_spell(in_words, name, spells.count(name)) for name in dict.fromkeys(spells)]
    sections: list[Section] = [
        section("Hit points", _hit_points(written)),
        *Form(filled.groups, ()).sections,
        section("Notes", Lines("points", lines)),
        section("Spells", Lines("points", memorised)),
        section("Gear", _gear(sheets.wardrobe.carried(sheet))),
        section("Chances", *chances_of(me, checks, PrintedChances(), barred=False)),
    ]
    return Page(
        title=sheet["name"],
        about=[capital(sheets.summary(me))],
        sections=[each for each in sections if each.blocks],
        credits=[],
        reading="Each chance is for a first try, with nothing else helping or opposing.",
    )


def _hit_points(sheet: Sheet) -> Boxes | None:
    """With a box left empty, for a pencil."""
    if "hp" not in sheet:
        return None
    return Boxes([Box("Unhurt", f"{sheet['max_hp']:,}"), Box("Now", f"{sheet['hp']:,}"), Box("Wounds", "")])


def _gear(gear: Things) -> Table:
    things = [[capital(each.changed(count=1).words), f"{each.count:,}"] for each in gear]
    return Table(["Thing", "Number"], things + [["\xa0", ""]] * _SPARE_LINES)


def _spell(in_words: RulesInWords, name: str, copies: int) -> LabelledLine:
    line = in_words.spell(name)
    return LabelledLine(f"{'☐' * copies} {line.lead}", line.text)
