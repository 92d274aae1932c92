"""`character`."""

from pathlib import Path
from typing import Annotated

import typer

from tenfoot.campaign import characters
from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.fight_overrides import Heal, Hurt
from tenfoot.campaign.player_views import player_sheet
from tenfoot.campaign.table import Character, Table
from tenfoot.campaign.views import CharacterView, character_view
from tenfoot.cli import options as o
from tenfoot.cli.output import columns, heading, print_json, say
from tenfoot.cli.replies import give
from tenfoot.cli.session import Hand, the_campaign
from tenfoot.errors import TenfootError
from tenfoot.files import read_text, write_file
from tenfoot.rules.party import write_party
from tenfoot.rules.sheets import Sheet
from tenfoot.rules.values import shown
from tenfoot.words import counted, pairs, spoken

commands = typer.Typer()
character = typer.Typer(no_args_is_help=True, help="Make, change and show characters.")
commands.add_typer(character, name="character")

Newcomer = Annotated[
    list[str], typer.Argument(metavar="NAME [FIELD=VALUE]...", help="`tenfoot rules show` lists the fields of a sheet.")
]
Amount = Annotated[str, typer.Argument(metavar="AMOUNT", help="A number, or dice.")]


def _join(words: list[str], file: Path | None, as_json: bool, hand: Hand | None) -> None:
    name = [f"name={' '.join(bare)}"] if (bare := [word for word in words if "=" not in word]) else []
    fields, campaign = pairs(name + [word for word in words if "=" in word]), the_campaign(file)
    reply = give(campaign, characters.AddCharacter(fields=fields, roll=hand is not None), as_json, hand)
    if not as_json:
        _show(_view(campaign, reply.facts["name"], None))


@character.command()
def add(words: Newcomer, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Add a character."""
    _join(words, file, as_json, None)


@character.command()
def roll(
    words: Newcomer,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Roll up a character. Whatever you give is not rolled."""
    _join(words, file, as_json, Hand(dice, real, seed))


@character.command("set")
def set_fields(name: o.Name, words: o.Pairs = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Change a character's sheet."""
    give(the_campaign(file), characters.SetCharacter(who=name, fields=pairs(words or [])), as_json)


@character.command("level-up")
def level_up(
    name: o.Name,
    hp: Annotated[
        str | None, typer.Option("--hp", metavar="AMOUNT", help="Hit points gained: a number, or dice.")
    ] = None,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Add a level."""
    give(the_campaign(file), characters.LevelUp(who=name, hp=hp), as_json, Hand(dice, real, seed))


@character.command()
def damage(
    name: o.Name,
    amount: Amount,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Take hit points off."""
    give(the_campaign(file), Hurt(who=name, amount=amount), as_json, Hand(dice, real, seed))


@character.command()
def heal(
    name: o.Name,
    amount: Amount,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Give hit points back."""
    give(the_campaign(file), Heal(who=name, amount=amount), as_json, Hand(dice, real, seed))


@character.command()
def gear(
    name: o.Name,
    things: Annotated[list[str] | None, typer.Argument(metavar="[THING]...", help="Things to add.")] = None,
    drop: Annotated[
        list[str], typer.Option("--drop", metavar="THING", show_default=False, help="A thing to drop. Can be repeated.")
    ] = [],
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Add gear, or drop it."""
    give(the_campaign(file), characters.ChangeGear(who=name, add=things or [], drop=drop), as_json)


@character.command()
def retire(
    name: o.Name,
    back: Annotated[bool, typer.Option("--back", help="Bring them back instead.")] = False,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Take a character out of the party, keeping their sheet."""
    give(the_campaign(file), characters.Retire(who=name, back=back), as_json)


def _seen(table: Table, who: Character, seat: str | None) -> CharacterView:
    return character_view(table, who) if seat is None else player_sheet(table, who, table.character(seat))


def _view(campaign: Campaign, name: str, seat: str | None) -> CharacterView:
    with campaign.look() as table:
        return _seen(table, table.character(name), seat)


def _hit_points(sheet: Sheet) -> str:
    return f"{sheet['hp']} of {sheet['max_hp']} hp" if "hp" in sheet else ""


def _show(view: CharacterView) -> None:
    heading(
        ", ".join(filter(None, [view.name, view.summary, _hit_points(view.sheet), "retired" if view.retired else ""]))
    )
    fields = {name: value for name, value in view.sheet.items() if name not in ("name", "hp", "max_hp")}
    numbers = [name for name, value in fields.items() if type(value) is int]
    rows = [[spoken(name), shown(value)] for name, value in fields.items() if name not in numbers]
    rows += [["served by", each] for each in view.companions]
    if numbers:
        say(", ".join(f"{spoken(name)}\xa0{fields[name]}" for name in numbers), indent=2)
    columns(rows, indent=2)
    if worked_out := [f"{spoken(name)}\xa0{value}" for name, value in view.worked_out.items() if type(value) is int]:
        say((f"By the rules: {', '.join(worked_out)}", "dim"), indent=2)


@character.command()
def show(name: o.Name, seat: o.Seat = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show a character's sheet."""
    view = _view(the_campaign(file), name, seat)
    print_json(view.as_json()) if as_json else _show(view)


@character.command("list")
def list_characters(seat: o.Seat = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """List the characters."""
    with the_campaign(file).look() as table:
        party = [_seen(table, each, seat) for each in table.characters]
    if as_json:
        print_json({"characters": [each.as_json() for each in party]})
    elif party:
        columns(
            [(each.name, "bold"), each.summary, _hit_points(each.sheet), "retired" if each.retired else ""]
            for each in party
        )
    else:
        say("There are no characters yet. Try `tenfoot character roll NAME`.")


@character.command("import")
def import_party(
    party: Annotated[Path, typer.Argument(metavar="FILE")],
    replace: o.Replace = False,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Add the characters of a party file."""
    give(the_campaign(file), characters.ImportParty(text=read_text(party), file=party.name, replace=replace), as_json)


@character.command()
def export(
    party: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="By default, it is printed.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Write the party as a party file."""
    with the_campaign(file).look() as table:
        sheets = [table.rules.sheets.filled(each.sheet) for each in table.party]
    if not sheets:
        raise TenfootError("There is nobody in the party to export.")
    if party:
        write_file(party, write_party(sheets), replace=replace)
    if as_json:
        print_json({"characters": sheets})
    elif party:
        say(f"Wrote {counted(len(sheets), 'character')} to {party}.")
    else:
        print(write_party(sheets), end="")
