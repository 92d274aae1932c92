"""The `character` commands, which make, change, show, import and export characters."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands import characters
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.conditions import SetCondition
from tenfoot.campaign.commands.wounds import Heal, Hurt
from tenfoot.campaign.party_members import export_notices, members
from tenfoot.campaign.views.characters import kit_seen_by, seen_by
from tenfoot.cli import options as o
from tenfoot.cli.answering import DiceOptions
from tenfoot.cli.arguments import name_and_pairs
from tenfoot.cli.character_display import show_party
from tenfoot.cli.finding_campaign import the_campaign
from tenfoot.cli.output import aside, print_json, say, show_document
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.replies import give
from tenfoot.errors import TenfootError
from tenfoot.export.results.characters import character_document
from tenfoot.files import read_text, write_file
from tenfoot.rulebook.characters.party_files import party_entries, write_party
from tenfoot.words import counted, match

commands = typer.Typer()
character = typer.Typer(no_args_is_help=True, help="Make, change and show characters.")
commands.add_typer(character, name="character")

Newcomer = Annotated[
    list[str], typer.Argument(metavar="NAME FIELD=VALUE", help="`tenfoot rules show` lists the fields of a sheet.")
]


def _give_and_show(campaign: Campaign, command: Command, as_json: bool, dice_options: DiceOptions) -> None:
    reply = give(campaign, command, as_json, dice_options)
    if not (as_json or reply.waiting):
        for name in reply.facts.get("names") or [reply.facts["name"]]:
            _show(campaign, name, notices=False)


def _fields(words: list[str]) -> dict[str, str]:
    name, fields = name_and_pairs(words)
    return {"name": name, **fields} if name else fields


@campaign_command(character, "add", by=_give_and_show)
def add(words: Newcomer) -> Command:
    """Add a character."""
    return characters.AddCharacter(fields=_fields(words))


@campaign_command(character, "roll", rolls=True, by=_give_and_show)
def roll(
    words: Annotated[list[str] | None, typer.Argument(metavar="NAME FIELD=VALUE")] = None,
    count: Annotated[
        int | None, typer.Option("--count", "-n", metavar="N", min=1, max=200, help="Roll so many, names and all.")
    ] = None,
) -> Command:
    """Roll up a character, or a party. Whatever you give is not rolled."""
    fields = _fields(words or [])
    if count and match("name", fields):
        raise TenfootError("Give a name, or else a --count. `character set` can rename them afterwards.")
    if match("name", fields):
        return characters.AddCharacter(fields=fields, roll=True)
    return characters.RollParty(count=count or 1, fields=fields)


@campaign_command(character, "set", rolls=True)
def set_fields(words: Annotated[list[str], typer.Argument(metavar="NAME FIELD=VALUE")]) -> Command:
    """Change a character's sheet: name=value, name+=value or name-=value. out=no brings one back."""
    name, fields = name_and_pairs(words)
    return characters.SetCharacter(who=name or "", fields=fields)


@campaign_command(character, "level-up", rolls=True)
def level_up(
    name: o.Name,
    hp: Annotated[
        str | None, typer.Option("--hp", metavar="AMOUNT", help="A number, or dice. By default, as the rules say.")
    ] = None,
    anyway: Annotated[bool, typer.Option("--anyway", help="Even if the rules bar it.")] = False,
) -> Command:
    """Add a level, and hit points."""
    return characters.LevelUp(who=name, hp=hp, anyway=anyway)


@campaign_command(character, "damage", rolls=True)
def damage(name: o.Name, amount: o.Amount, kind: o.KindOfDamage = "") -> Command:
    """Deal damage, as from a trap or a fall."""
    return Hurt(who=name, amount=amount, kind=kind)


@campaign_command(character, "heal", rolls=True)
def heal(name: o.Name, amount: o.Amount) -> Command:
    """Give hit points back."""
    return Heal(who=name, amount=amount)


@campaign_command(character, "gear", rolls=True)
def gear(
    name: o.Name,
    things: Annotated[
        list[str] | None, typer.Argument(metavar="THING", help='Things to add, such as "6 torches".')
    ] = None,
    drop: Annotated[list[str], typer.Option("--drop", metavar="THING", help="A thing to drop. Can be repeated.")] = [],
) -> Command:
    """Add gear, or drop it."""
    return characters.ChangeGear(who=name, add=things or [], drop=drop)


@campaign_command(character, "condition", rolls=True)
def condition(
    name: o.Name,
    words: Annotated[list[str], typer.Argument(metavar="CONDITION")],
    lasts: o.Lasts = None,
    remove: Annotated[bool, typer.Option("--remove", help="End it instead.")] = False,
    source: Annotated[str | None, typer.Option("--from", metavar="NAME", help="Who causes it.")] = None,
    secret: Annotated[bool, typer.Option("--secret", help="Keep it from the players.")] = False,
) -> Command:
    """Give a condition, or end one."""
    return SetCondition(who=name, condition=" ".join(words), remove=remove, source=source, secret=secret, lasts=lasts)


@campaign_command(character, "choice")
def choice(
    name: o.Name,
    order: Annotated[Literal["always", "never", "ask", "usual"], typer.Argument(case_sensitive=False)],
    words: Annotated[list[str], typer.Argument(metavar="CHOICE", help="Its name, or a word of it.")],
) -> Command:
    """Give a standing order for a choice. With "usual", the choice is asked only when it matters."""
    return characters.SetStandingOrder(who=name, choice=" ".join(words), order=order)


@campaign_command(character, "retire")
def retire(
    name: o.Name, back: Annotated[bool, typer.Option("--back", help="Bring them back instead.")] = False
) -> Command:
    """Take a character out of the party, keeping their sheet."""
    return characters.Retire(who=name, back=back)


def _show(
    campaign: Campaign, name: str, seat: str | None = None, *, as_json: bool = False, notices: bool = True
) -> None:
    with campaign.look() as state:
        view, kit = seen_by(state, state.character(name), seat), kit_seen_by(state, state.character(name), seat)
    print_json(view.as_json()) if as_json else show_document(character_document(view, kit, notices=notices))


@character.command()
def show(name: o.Name, seat: o.Seat = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show a character's sheet."""
    _show(the_campaign(file), name, seat, as_json=as_json)


@character.command("list")
def list_characters(seat: o.Seat = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """List the characters."""
    with the_campaign(file).look() as state:
        party = [seen_by(state, each, seat) for each in state.characters]
    if as_json:
        print_json({"characters": [each.as_json() for each in party]})
    else:
        show_party(party)


@campaign_command(character, "import")
def import_party(party: Annotated[Path, typer.Argument(metavar="FILE")], replace: o.Replace = False) -> Command:
    """Add the characters of a party file."""
    return characters.ImportParty(text=read_text(party), file=party.name, replace=replace)


@character.command()
def export(
    party: Annotated[Path | None, typer.Argument(metavar="FILE", help="By default, it is printed.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Write every character, with their conditions and all else, as a party file."""
    with the_campaign(file).look() as state:
        everyone, notices = members(state), export_notices(state)
    if not everyone:
        raise TenfootError("There is nobody in the party to export.")
    if party and replace and party.exists():
        # Only a party file may be overwritten by one.
        party_entries(read_text(party), str(party))
    if party:
        write_file(party, write_party(everyone), replace=replace)
    if as_json:
        print_json({"characters": [each.written() for each in everyone]})
    elif party:
        say(f"Wrote {counted(len(everyone), 'character')} to {party}.")
    else:
        print(write_party(everyone), end="")
    for notice in notices:
        aside(notice)
