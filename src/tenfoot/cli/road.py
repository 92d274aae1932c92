"""Commands for the road."""

from dataclasses import asdict
from typing import Annotated

import typer
from typer import Argument, Option

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands import animals
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.clock import Journey
from tenfoot.campaign.views.road import animal_views
from tenfoot.cli import options as o
from tenfoot.cli.arguments import typed_things
from tenfoot.cli.finding_campaign import the_campaign
from tenfoot.cli.output import print_json, say
from tenfoot.cli.registering import campaign_command
from tenfoot.engine.travel import ways_as_inputs
from tenfoot.errors import TenfootError

commands = typer.Typer()
animal = typer.Typer(no_args_is_help=True, help="Keep mounts and pack animals.")
commands.add_typer(animal, name="animal")

Name = Annotated[str, Argument(metavar="ANIMAL")]
Things = Annotated[list[str] | None, Argument(metavar="THINGS", help="By default, all of it.")]
Who = Annotated[str | None, Option("--who", metavar="NAME")]


@campaign_command(commands, "travel", rolls=True)
def travel(
    campaign: Campaign,
    words: Annotated[
        list[str] | None,
        Argument(metavar="[DAYS] [HOW]", help="The days, and any of the rules' ways to go, such as forced or forage."),
    ] = None,
    terrain: Annotated[str | None, Option("--terrain", metavar="NAME", help="By default, the same as before.")] = None,
    rest: Annotated[bool, Option("--rest", help="The party rests there.")] = False,
) -> Command:
    """Pass days on the road or in town."""
    days = [word for word in words or () if word.isdecimal() and len(word) < 10]
    if len(days) > 1:
        raise TenfootError("Give the number of days once.")
    ways = [word for word in words or () if word not in days] + ([f"terrain={terrain}"] if terrain else [])
    with campaign.look() as state:
        inputs = ways_as_inputs(state.game, ways)
    return Journey(days=int(days[0]) if days else 1, inputs=inputs, rest=rest)


@animal.command("list")
def list_animals(file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show the party's animals, and what each carries."""
    with the_campaign(file).look() as state:
        views, rules = animal_views(state.world), state.game.animals
    if as_json:
        print_json({"animals": list(map(asdict, views))})
        return
    for each in list(map(str, views)) or ["The party has no animals."]:
        say(each, hang=2)
    say(f"For sale: {', '.join(f'{kind} ({rules.price_of(kind):,})' for kind in rules.kinds.choices)}.", hang=2)


@campaign_command(animal, "add", rolls=True)
def add(
    kind: Annotated[list[str], Argument(metavar="KIND")],
    name: Annotated[str | None, Option("--name", metavar="NAME")] = None,
    who: Who = None,
    anyway: Annotated[bool, Option("--anyway", help="For all that they have, if that is too little.")] = False,
) -> Command:
    """An animal joins the party. With --who, that character pays for it."""
    return animals.AddAnimal(kind=" ".join(kind), name=name, who=who, anyway=anyway)


@campaign_command(animal, "load", rolls=True)
def load(campaign: Campaign, name: Name, things: Things = None, who: Who = None) -> Command:
    """Put a character's things on an animal or, with no --who, what lies before the party."""
    return animals.LoadAnimal(animal=name, things=typed_things(campaign, things) if things else [], who=who)


@campaign_command(animal, "unload", rolls=True)
def unload(campaign: Campaign, name: Name, things: Things = None, who: Who = None) -> Command:
    """Take things off an animal, for a character or, with no --who, to lie before the party."""
    return animals.UnloadAnimal(animal=name, things=typed_things(campaign, things) if things else [], who=who)


@campaign_command(animal, "ride")
def ride(name: Name, who: Who = None) -> Command:
    """Mount a character on an animal. With no --who, its rider gets down."""
    return animals.Ride(animal=name, who=who)


@campaign_command(animal, "hurt", rolls=True)
def hurt(name: Name, amount: o.Amount) -> Command:
    """Deal damage to an animal. If it dies, its load lies before the party."""
    return animals.HurtAnimal(who=name, amount=amount)


@campaign_command(animal, "heal", rolls=True)
def heal(name: Name, amount: o.Amount) -> Command:
    """Give an animal hit points back."""
    return animals.HurtAnimal(who=name, amount=amount, heal=True)


@campaign_command(animal, "remove")
def remove(name: Name) -> Command:
    """An animal is sold, strays or is left. Its load lies before the party."""
    return animals.RemoveAnimal(animal=name)
