"""`character`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands import characters
from tenfoot.campaign.commands.conditions import SetCondition
from tenfoot.campaign.commands.wounds import Heal, Hurt
from tenfoot.campaign.state import CampaignState, Command
from tenfoot.campaign.views.characters import CharacterView, character_view, player_sheet
from tenfoot.cli import options as o
from tenfoot.cli.answering import Hand
from tenfoot.cli.output import columns, heading, print_json, say
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.replies import give
from tenfoot.cli.session import name_and_pairs, the_campaign
from tenfoot.engine.characters import sheet_of
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.files import read_text, write_file
from tenfoot.formula.values import shown
from tenfoot.rulebook.party_files import party_entries, write_party
from tenfoot.rulebook.sheets import Sheet
from tenfoot.words import counted, spoken

commands = typer.Typer()
character = typer.Typer(no_args_is_help=True, help="Make, change and show characters.")
commands.add_typer(character, name="character")

Newcomer = Annotated[
    list[str], typer.Argument(metavar="NAME FIELD=VALUE", help="`tenfoot rules show` lists the fields of a sheet.")
]


def _give_and_show(campaign: Campaign, command: Command, as_json: bool, hand: Hand) -> None:
    reply = give(campaign, command, as_json, hand)
    if not (as_json or reply.waiting):
        _show(_view(campaign, reply.facts["name"], None))


def _fields(words: list[str]) -> dict[str, str]:
    name, fields = name_and_pairs(words)
    return {"name": name, **fields} if name else fields


@campaign_command(character, "add", by=_give_and_show)
def add(words: Newcomer) -> Command:
    """Add a character."""
    return characters.AddCharacter(fields=_fields(words))


@campaign_command(character, "roll", rolls=True, by=_give_and_show)
def roll(words: Newcomer) -> Command:
    """Roll up a character. Whatever you give is not rolled."""
    return characters.AddCharacter(fields=_fields(words), roll=True)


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
) -> Command:
    """Add a level, and hit points."""
    return characters.LevelUp(who=name, hp=hp)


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
    """Give a standing order for a choice. As usual, it is asked only when it matters."""
    return characters.SetStandingOrder(who=name, choice=" ".join(words), order=order)


@campaign_command(character, "retire")
def retire(
    name: o.Name, back: Annotated[bool, typer.Option("--back", help="Bring them back instead.")] = False
) -> Command:
    """Take a character out of the party, keeping their sheet."""
    return characters.Retire(who=name, back=back)


def _seen(state: CampaignState, who: Creature, seat: str | None) -> CharacterView:
    return character_view(state, who) if seat is None else player_sheet(state, who, state.character(seat))


def _view(campaign: Campaign, name: str, seat: str | None) -> CharacterView:
    with campaign.look() as state:
        return _seen(state, state.character(name), seat)


def _hit_points(sheet: Sheet) -> str:
    return f"{sheet['hp']} of {sheet['max_hp']} hp" if "hp" in sheet else ""


def _standing(view: CharacterView) -> str:
    return "retired" if view.retired else view.out or ""


def _show(view: CharacterView) -> None:
    heading(", ".join(filter(None, [view.name, view.summary, _hit_points(view.sheet), _standing(view)])))
    fields = {name: value for name, value in view.sheet.items() if name not in ("name", "hp", "max_hp")}
    numbers = [name for name, value in fields.items() if type(value) is int]
    rows = [[spoken(name), shown(value)] for name, value in fields.items() if name not in numbers]
    rows += [["conditions", ", ".join(map(str, view.conditions))]] if view.conditions else []
    rows += [["standing order", f"{order}: {spoken(choice)}"] for choice, order in view.standing_orders.items()]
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
    with the_campaign(file).look() as state:
        party = [_seen(state, each, seat) for each in state.characters]
    if as_json:
        print_json({"characters": [each.as_json() for each in party]})
    elif party:
        columns(
            [
                (each.name, "bold"),
                each.summary,
                _hit_points(each.sheet),
                _standing(each) or ", ".join(map(str, each.conditions)),
            ]
            for each in party
        )
    else:
        say("There are no characters yet. Try `tenfoot character roll NAME`.")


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
    """Write the party as a party file."""
    with the_campaign(file).look() as state:
        sheets = [state.rules.sheets.filled(sheet_of(each)) for each in state.party]
    if not sheets:
        raise TenfootError("There is nobody in the party to export.")
    if party and replace and party.exists():
        # Only a party file may be overwritten by one.
        party_entries(read_text(party), str(party))
    if party:
        write_file(party, write_party(sheets), replace=replace)
    if as_json:
        print_json({"characters": sheets})
    elif party:
        say(f"Wrote {counted(len(sheets), 'character')} to {party}.")
    else:
        print(write_party(sheets), end="")
