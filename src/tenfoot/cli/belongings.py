"""Commands for a character's things and spells: using, casting, trading and handling them."""

from typing import Annotated

import typer
from typer import Argument, Option

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands import things, trade, uses
from tenfoot.campaign.commands.base import Command
from tenfoot.cli import options as o
from tenfoot.cli.arguments import name_and_pairs, names, typed_things
from tenfoot.cli.fight_display import give_and_show_fight
from tenfoot.cli.finding_campaign import the_campaign
from tenfoot.cli.listing import show_list
from tenfoot.cli.output import print_json
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.replies import give
from tenfoot.errors import TenfootError
from tenfoot.export.results.wares import ware_row
from tenfoot.words import find, key

commands = typer.Typer()

Owner = Annotated[str, Option("--who", metavar="NAME", help="Who has it.")]
Whom = Annotated[
    list[str],
    Option(
        "--vs", "--on", metavar="NAMES", show_default=False, help="A plural is all of them. By default, whom it is for."
    ),
]


@campaign_command(commands, "use", rolls=True, by=give_and_show_fight)
def use(
    campaign: Campaign,
    item: Annotated[list[str], Argument(metavar="ITEM NAME=VALUE")],
    who: Owner,
    vs: Whom = [],
    anyway: Annotated[bool, Option("--anyway", help="Even if they have none, or cannot act.")] = False,
) -> Command:
    """Use an item, such as a torch or a potion. It also takes up a weapon or armour from the gear."""
    name, given = name_and_pairs(item)
    return uses.UseItem(item=name or "", given=given, who=who, targets=names(vs, campaign), anyway=anyway)


@campaign_command(commands, "cast", rolls=True, by=give_and_show_fight)
def cast(
    campaign: Campaign,
    words: Annotated[list[str] | None, Argument(metavar="SPELL NAME=VALUE")] = None,
    who: o.Actor = None,
    vs: Whom = [],
    advantage: o.Advantage = False,
    disadvantage: o.Disadvantage = False,
    anyway: Annotated[bool, Option("--anyway", help="Even if it is not memorised, or they cannot cast.")] = False,
) -> Command:
    """Cast a spell, in a fight or out of one. NAME=VALUE gives its inputs, or those of the effect roll."""
    spell, given = name_and_pairs(words)
    edges = {"advantage": advantage, "disadvantage": disadvantage}
    return uses.Cast.model_validate(
        {"who": who, "spell": spell, "targets": names(vs, campaign), "given": given, "anyway": anyway} | edges
    )


def _baskets(campaign: Campaign, words: list[str], who: list[str], *, party: bool) -> dict[str, list[str]]:
    """What each character buys: all that is for everyone named, and what follows their own name and a colon."""
    with campaign.look() as state:
        shop, everyone = state.game.shop, {key(each.name): each.name for each in state.characters}
        buyers = [each.name for each in state.world.living] if party else [state.character(e).name for e in who]
    own = [(key(name), wares) for name, colon, wares in (each.partition(":") for each in words) if colon]
    shared = [each for each in words if ":" not in each]
    if shared and not buyers:
        raise TenfootError('Say who buys it: --who NAME, --party, or "NAME: things".')
    is_a_list = len(shared) > 1 and all(map(shop.sells, shared)) and not shop.sells(" ".join(shared))
    baskets = {name: [*(shared if is_a_list else typed_things(campaign, shared))] for name in buyers if shared}
    for name, wares in own:
        baskets.setdefault(find("character", name, everyone), []).extend(typed_things(campaign, [wares]))
    return baskets


@commands.command()
def buy(
    wares: Annotated[
        list[str] | None, Argument(metavar="THINGS", help='Such as "12 torches" rope, or "Hild: rope, lantern".')
    ] = None,
    who: Annotated[list[str], Option("--who", metavar="NAMES", show_default=False, help="Each buys them.")] = [],
    party: Annotated[bool, Option("--party", help="Everyone buys them.")] = False,
    anyway: Annotated[bool, Option("--anyway", help="For all that they have, if that is too little.")] = False,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Buy things, for one character or for the whole party. With none named, list what is for sale."""
    campaign = the_campaign(file)
    if wares:
        baskets = _baskets(campaign, wares, names(who, campaign), party=party)
        give(campaign, trade.Shop(baskets=baskets, anyway=anyway), as_json)
        return
    with campaign.look() as state:
        shop = state.game.shop
    if as_json:
        print_json({"wares": [each._asdict() for each in shop.wares]})
    else:
        show_list((ware_row(each, shop.purse) for each in shop.wares), align="lr")


Things = Annotated[list[str], Argument(metavar="THINGS", help='Such as sword, "2 torches" or "all arrows".')]
OneThing = Annotated[list[str], Argument(metavar="THING")]
Whose = Annotated[str | None, Option("--who", metavar="NAME", help="By default, wherever it is.")]


@campaign_command(commands, "sell", rolls=True)
def sell(
    campaign: Campaign,
    words: Things,
    who: Owner,
    price: Annotated[str | None, Option("--for", metavar="N", help="By default, what the rules give.")] = None,
) -> Command:
    """Sell things. Treasure fetches its worth in coins, and the price of anything else goes in the purse."""
    return trade.Sell(who=who, things=typed_things(campaign, words), price=price)


@campaign_command(commands, "give", rolls=True)
def hand_over(
    campaign: Campaign,
    words: Annotated[list[str], Argument(metavar="THINGS", help='Such as "2 torches", or "50 gold".')],
    who: Owner,
    to: Annotated[str, Option("--to", metavar="NAME", help="Who gets it.")],
) -> Command:
    """Hand things, or money, from one character to another."""
    return trade.HandOver(who=who, to=to, things=typed_things(campaign, words))


@campaign_command(commands, "drop", rolls=True)
def drop(campaign: Campaign, words: Things, who: Owner) -> Command:
    """Put down things that are carried or worn. They lie before the party."""
    return things.Drop(who=who, things=typed_things(campaign, words))


@campaign_command(commands, "wield", rolls=True)
def wield(words: OneThing, who: Owner) -> Command:
    """Wield a weapon, wear armour or choose arrows. The thing can be in the gear or on the floor."""
    return things.Wield(who=who, thing=" ".join(words))


@campaign_command(commands, "stow", rolls=True)
def stow(words: OneThing, who: Owner) -> Command:
    """Take off or put away a thing, into the gear."""
    return things.Stow(who=who, thing=" ".join(words))


@campaign_command(commands, "douse", rolls=True)
def douse(words: OneThing, who: Whose = None) -> Command:
    """Put out a light. It keeps the time that it has left."""
    return things.Douse(who=who, thing=" ".join(words))


@campaign_command(commands, "name", rolls=True)
def name_thing(
    words: OneThing,
    who: Whose = None,
    truly: Annotated[str | None, Option("--is", metavar="THING", help="What it turns out to be.")] = None,
) -> Command:
    """Tell the players what a magic item really is."""
    return things.NameThing(who=who, thing=" ".join(words), truly=truly)
