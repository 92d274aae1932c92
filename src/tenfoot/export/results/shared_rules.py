"""A shared rule in words, with its odds."""

from tenfoot.authoring.proofreading.replacements import replacements
from tenfoot.authoring.sharing.trials import Trial
from tenfoot.export.document import Lines, Section, section
from tenfoot.export.printed.rules_sheet import rules_sheet
from tenfoot.export.results.monsters import monster_section
from tenfoot.text.lines import LabelledLine
from tenfoot.text.monsters import describe

_MONSTERS_SHOWN = 30


def rule_sections(trial: Trial) -> list[Section]:
    """The printed sheet for the link's books alone, with their monsters and what they change in the game."""
    game, rules = trial.game, trial.game.rules
    books = [book for book in reversed(rules.books) if book in trial.books or book.is_part_of(trial.book)]
    names = [name for book in books for name in book.contents.monster if name in game.bestiary.places]
    changes = [LabelledLine("", each.fact) for book in books for each in replacements(book, game)]
    sections = [
        *rules_sheet(rules, secrets=True, whole=True, only=books, reasons=True).sections,
        *(monster_section(describe(game.bestiary, name), rules) for name in names[:_MONSTERS_SHOWN]),
        section("More monsters", Lines("points", [LabelledLine("", ", ".join(names[_MONSTERS_SHOWN:]))])),
        section("What it changes", Lines("points", changes)),
    ]
    return [each for each in sections if each.blocks]
