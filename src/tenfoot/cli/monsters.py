"""The `monster` commands, which list monsters and import them from pasted stat blocks."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.companions import Bond
from tenfoot.campaign.commands.monsters import ImportMonsters, RemoveMonster
from tenfoot.cli import options as o
from tenfoot.cli.finding_campaign import the_campaign
from tenfoot.cli.importing import check_somewhere_to_save, save_sections
from tenfoot.cli.listing import show_list
from tenfoot.cli.output import aside, heading, line, print_json, say, show_document
from tenfoot.cli.pastes import Paste, pasted
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.rules_in_use import game_in_use
from tenfoot.errors import TenfootError
from tenfoot.export.results.monsters import (
    NO_SUCH_MONSTER,
    imported_section,
    monster_row,
    monster_section,
    stat_block_section,
    under,
)
from tenfoot.files import read_text
from tenfoot.readers.statblocks.importing import as_monsters, with_traits_shown, without_clashes
from tenfoot.readers.statblocks.statblock import StatBlock
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.source.books import Book
from tenfoot.text.imports import imported, name_is_taken
from tenfoot.text.monster_search import monsters_found
from tenfoot.text.monsters import describe

commands = typer.Typer()
monster = typer.Typer(no_args_is_help=True, help="List monsters, and read them from pasted stat blocks.")
commands.add_typer(monster, name="monster")

Convention = Annotated[
    Literal["ascending", "descending"] | None, typer.Option("--ac", case_sensitive=False, help="How to read a lone AC.")
]
Words = Annotated[list[str], typer.Argument(metavar="NAME")]


def _blocks(paste: Path, ac: Literal["ascending", "descending"] | None, game: Game) -> list[StatBlock]:
    from tenfoot.readers.statblocks.reader import read_stat_blocks

    if paste.suffix.lower() == ".toml":
        raise TenfootError(f"{paste} is a rulebook. To use its monsters, `tenfoot rules adopt {paste}`.")
    return [with_traits_shown(each, game.rules) for each in read_stat_blocks(pasted(paste), ac, game.rules)]


@monster.command()
def read(
    paste: Paste, ac: Convention = None, books: o.Books = None, file: o.CampaignFile = None, as_json: o.Json = False
) -> None:
    """Show what Tenfoot reads in a stat block or a whole bestiary. It saves nothing."""
    blocks = _blocks(paste, ac, game_in_use(books, file))
    if as_json:
        print_json({"monsters": [asdict(block) for block in blocks]})
        return
    show_document([stat_block_section(block) for block in blocks])


@monster.command("import")
def import_monsters(
    paste: Paste,
    into: o.Into = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="A name for the one monster.")] = None,
    ac: Convention = None,
    replace: o.Replace = False,
    skip: Annotated[bool, typer.Option("--skip", help="Leave out any whose name is taken.")] = False,
    books: o.Books = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Read stat blocks and save them, ready to fight."""
    check_somewhere_to_save(into, file)
    game = game_in_use(books if into else None, file)
    blocks = _blocks(paste, ac, game)
    monsters = as_monsters(blocks, game.rules, name)
    by_name = dict(zip(monsters, blocks, strict=True))
    if into:
        saved = _into_rulebook(into, monsters, game, replace=replace, skip=skip)
        if skipped := [each for each in monsters if each not in saved]:
            aside(name_is_taken(skipped))
        game = Game(game.rules, {each: monsters[each] for each in saved})
    else:
        campaign = the_campaign(file)
        reply = campaign.run(ImportMonsters(monsters=monsters, replace=replace, skip=skip))
        saved = reply.facts["imported"]
        for notice in reply.notices:
            aside(notice)
        game = game_in_use(books, campaign.path)
    described = {each: describe(game.bestiary, each) for each in saved}
    if as_json:
        print_json(
            {
                "imported": saved,
                "monsters": [asdict(by_name[each]) | {"in_use": asdict(described[each])} for each in saved],
            }
        )
        return
    show_document([imported_section(by_name[each], described[each], game.rules) for each in saved])
    line()
    say(imported(saved, "monster", into=str(into or "")), hang=2)


def _into_rulebook(
    path: Path, monsters: dict[str, dict[str, object]], game: Game, *, replace: bool, skip: bool
) -> list[str]:
    text = read_text(path) if path.exists() else None
    if not replace:
        taken = [*(Book.of(path.stem, text, path).contents.monster if text else ()), *Game(game.rules).bestiary.places]
        monsters = without_clashes(monsters, taken, skip=skip)
    save_sections(path, text, "monster", monsters)
    return list(monsters)


@monster.command("list")
def list_monsters(
    search: Annotated[list[str] | None, typer.Argument(metavar="WORD")] = None,
    books: o.Books = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """List the monsters on hand, with the numbers that the rules use. A word finds names, traits and attacks."""
    game = game_in_use(books, file)
    found = [describe(game.bestiary, name) for name in monsters_found(game, " ".join(search or ()))]
    if as_json:
        print_json({"monsters": [asdict(each) for each in found]})
        return
    heading(f"Monsters {under(game.rules)}")
    show_list(map(monster_row, found)) if found else say(NO_SUCH_MONSTER)


@monster.command()
def show(words: Words, books: o.Books = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show a monster: its printed numbers, those that the rules use, and its ability."""
    game = game_in_use(books, file)
    described = describe(game.bestiary, " ".join(words))
    if as_json:
        print_json(asdict(described))
        return
    show_document([monster_section(described, game.rules)])


@campaign_command(monster, "remove")
def remove(words: Words) -> Command:
    """Remove an imported monster from the campaign."""
    return RemoveMonster(name=" ".join(words))


@campaign_command(monster, "bond", rolls=True)
def bond(
    words: Words,
    master: Annotated[
        str | None, typer.Option("--master", metavar="NAME", help="Leave out to end its service.")
    ] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="What this one is called.")] = None,
) -> Command:
    """Record that a monster serves a character."""
    return Bond(monster=" ".join(words), master=master, name=name)
