"""The `sheet` command, which writes the rules or a character as a page to print."""

from pathlib import Path
from typing import Annotated

import typer

from tenfoot.cli import options as o
from tenfoot.cli.finding_campaign import campaign_if_any, the_campaign
from tenfoot.cli.output import print_json, say
from tenfoot.cli.rules_in_use import rules_named
from tenfoot.engine.characters import sheet_of
from tenfoot.errors import TenfootError
from tenfoot.export.output_files import Output
from tenfoot.export.printed.character_sheet import character_sheet
from tenfoot.export.printed.rules_sheet import rules_sheet
from tenfoot.export.printed.writing import PLAYERS_COPY, as_html, as_markdown
from tenfoot.export.results.characters import NO_CHARACTERS
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.rules import Rules
from tenfoot.rulebook.source.books import bundled_names, shelf, split_names
from tenfoot.rulebook.source.restacking import restacked
from tenfoot.words import listed, match, pairs

commands = typer.Typer()


def _only(books: str, rules: Rules) -> Rules:
    """The campaign's rules cut down to the `books` named, keeping its own copies and settings."""
    named = [book for book in rules.books if match(book.name, [*shelf()["on_hand"], *split_names(books)])]
    own = Rules(restacked([], named, within=rules.books))
    return own.with_settings({name: value for name, value in rules.chosen.items() if name in own.settings})


@commands.command()
def sheet(
    path: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.html|.md", help="The file to write.")],
    books: Annotated[
        str | None, typer.Argument(metavar="BOOK,BOOK", show_default=False, help="By default, the campaign's.")
    ] = None,
    characters: Annotated[
        bool, typer.Option("--characters", "--cards", help="Add a card for each of the campaign's characters.")
    ] = False,
    who: Annotated[
        str | None, typer.Option("--who", metavar="NAME", help="Write this character's own sheet instead.")
    ] = None,
    whole: Annotated[bool, typer.Option("--all", help="All of a book that usually prints only a reference.")] = False,
    secrets: Annotated[bool, typer.Option("--secrets", help="For the referee: with secret tables and rules.")] = False,
    settings: o.Settings = [],
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Make a page of your rules, or a character's sheet, to print. It is HTML, or Markdown for a blog."""
    output = Output.at(path, "html", "md")
    campaign = the_campaign(file) if characters or who else campaign_if_any(file)
    if not (books or campaign):
        raise TenfootError(f"Outside a campaign, name a rulebook: a file, or {listed(bundled_names(), 'or')}.")
    rules, party = rules_named(books, campaign), []
    if campaign:
        with campaign.look() as state:
            party = [sheet_of(each) for each in ([state.character(who)] if who else state.party if characters else [])]
            rules = _only(books, rules) if books and rules is state.rules else rules
    if characters and not party:
        raise TenfootError(f"{NO_CHARACTERS} Add one with `tenfoot character add`.")
    rules = rules.with_settings(pairs(settings))
    party = [rules.sheets.revalidated(each) for each in party]
    page = character_sheet(Game(rules), party[0]) if who else rules_sheet(rules, party, secrets=secrets, whole=whole)
    if page.has_secrets:
        output.refuse_players_copy(PLAYERS_COPY)
    output.write((as_html if output.form == "html" else as_markdown)(page))
    if as_json:
        print_json({"file": str(path)})
    else:
        say(f"Wrote {path}." + (" Open it in a browser to print it." if output.form == "html" else ""))
