"""A character's card: their sheet, and their own chance at each check."""

from collections.abc import Iterator, Sequence

from tenfoot.campaign.views.chances import is_a_characters_own, pickers
from tenfoot.engine.odds import Odds
from tenfoot.export.document import Block, Lines, Section, Table, section, small_print
from tenfoot.export.printed.chances import PrintedChances
from tenfoot.formula.values import shown
from tenfoot.rulebook.characters.sheets import Sheet
from tenfoot.rulebook.checks.check import Check
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.profiles import Profile
from tenfoot.rulebook.rules import Rules
from tenfoot.text.checks import PlainCheck
from tenfoot.text.lines import LabelledLine
from tenfoot.words import capital, percent, spoken


def chances_of(
    me: Profile, checks: Sequence[PlainCheck], chances: PrintedChances, *, barred: bool = True
) -> list[Block]:
    """A character's chance at each check that reads their sheet. `barred` includes those that they may not try."""
    own = [each for each in checks if is_a_characters_own(each.check) and each.check.has_winner]
    single = [
        LabelledLine(_label(each), f"{_chance(found)}.")
        for each in own
        if not _open_choice(each.check) and (found := chances.odds(each.check, Situation(me=me)))
        if barred or "barred" not in found.grades
    ]
    return [*_by_choice(own, me, chances), Lines("points", single)]


def card(rules: Rules, sheet: Sheet, checks: Sequence[PlainCheck], chances: PrintedChances) -> Section:
    sheet = rules.sheets.wardrobe.as_known(sheet)
    filled, me = rules.sheets.filled(sheet), rules.sheets.profile(sheet)
    facts = [
        LabelledLine(capital(spoken(name)), f"{shown(filled[name])}.")
        for name in rules.sheets.fields
        if filled.get(name) and name != "hp"
    ]
    return section(sheet["name"], small_print(*facts), *chances_of(me, checks, chances))


def _open_choice(check: Check) -> str | None:
    """An input that picks what to read from the sheet, and that nothing settles."""
    return next((field.name for field in pickers(check) if field.name not in check.froms), None)


def _by_choice(checks: Sequence[PlainCheck], me: Profile, chances: PrintedChances) -> Iterator[Table]:
    tables: dict[tuple[str, ...], list[list[str]]] = {}
    for plain in checks:
        if name := _open_choice(plain.check):
            choices = plain.check.inputs[name].choices
            found = [chances.odds(plain.check, Situation({name: choice}, me)) for choice in choices]
            if any(found):
                headings = (capital(spoken(name)), *map(shown, choices))
                tables.setdefault(headings, []).append([_label(plain), *(_chance(each) for each in found)])
    return (Table(list(headings), rows) for headings, rows in tables.items())


def _label(plain: PlainCheck) -> str:
    """The check, with whatever choice is taken for granted."""
    check = plain.check
    fields = [check.inputs[name] for name in plain.inputs if name not in check.froms]
    usual = [shown(field.default) for field in fields if field.choices and field.default is not None]
    return f"{check.title} ({', '.join(usual)})" if usual else check.title


def _chance(odds: Odds | None) -> str:
    if odds is None:
        return "–"
    return next(iter(odds.results)) if "barred" in odds.grades else percent(odds.success, 0)
