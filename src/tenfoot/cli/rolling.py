"""The `roll` and `check` commands, which work with or without a campaign."""

from typing import TYPE_CHECKING, Annotated

import typer

from tenfoot.check_addresses import Address, contenders, is_input
from tenfoot.cli import options as o
from tenfoot.cli.answering import DiceOptions
from tenfoot.cli.arguments import names
from tenfoot.cli.finding_campaign import campaign_if_any, the_campaign
from tenfoot.cli.output import aside, print_json, say
from tenfoot.cli.replies import give, show_roll
from tenfoot.cli.rules_in_use import campaign_rules, mention_edits, rules_and_situation
from tenfoot.dice.notation import Notation, Roll
from tenfoot.dice.sources import Dice
from tenfoot.errors import TenfootError
from tenfoot.export.results.rolls import check_row, dice_row
from tenfoot.rulebook.loading import load_game
from tenfoot.text.check_results import Result, resolve
from tenfoot.words import match, pairs, quoted

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign

commands = typer.Typer()


@commands.command(context_settings={"ignore_unknown_options": True})
def roll(
    notation: Annotated[list[str], typer.Argument(metavar="DICE", help="Such as 3d6, 4d6kh3, 2-8 or 2-in-6.")],
    secret: Annotated[bool, typer.Option("--secret", help="Keep it out of the players' log.")] = False,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Roll dice. In a campaign, the roll is logged."""
    if option := next((word for word in notation if word.startswith("--")), None):
        raise TenfootError(f"roll has no option {option}. For the better or worse of two, roll 2d20kh or 2d20kl.")
    wanted, dice_options = Notation.read(" ".join(notation)), DiceOptions(dice, real, seed)
    if campaign := campaign_if_any(file):
        from tenfoot.campaign.commands import rolls

        give(campaign, rolls.Roll(notation=" ".join(notation), secret=secret), as_json, dice_options)
        if secret and not as_json:
            say(("Secret: the players see nothing of it.", "italic"))
        return

    def throw(faces: Dice) -> Roll:
        rolled = wanted.roll(faces)
        faces.finish()
        return rolled

    rolled = dice_options.play(throw)
    if as_json:
        print_json(rolled.as_json())
    else:
        show_roll(dice_row(rolled.notation, rolled.explanation, str(rolled.total)))


def _refuse_strays(named: str, campaign: "Campaign | None") -> None:
    """Raises a helpful error if stray words follow a check's name, as they would otherwise be read as part of it."""
    words = named.split(" ")
    for length in range(len(words), 0, -1) if len(words) > 1 else ():
        address = Address.read(" ".join(words[:length]))
        try:
            check = (campaign_rules(campaign, address) or load_game(address.books()).rules).check(address.check)
        except TenfootError:
            continue
        if length < len(words):
            stray = words[length]
            meant = [f"{name}={stray}" for name, each in check.inputs.items() if match(stray, each.kind.choices)]
            ways = f'name=value, --who {stray}, --dice 3,4, or quotes round a name with spaces: --on "vault door"'
            raise TenfootError(f"What is {quoted(stray)} for? Write {meant[0] if meant else ways}.")
        return


@commands.command(add_help_option=False)
def check(
    context: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="BOOK:CHECK NAME=VALUE", show_default=False)] = None,
    who: o.Several = [],
    party: Annotated[
        bool, typer.Option("--party", "--all", help="Roll for everyone in the party who is standing.")
    ] = False,
    vs: o.Versus = None,
    on: o.Obstacle = None,
    secret: Annotated[
        bool | None, typer.Option("--secret/--open", help="By default, as the rulebook says.", show_default=False)
    ] = None,
    advantage: o.Advantage = False,
    disadvantage: o.Disadvantage = False,
    settings: o.Settings = [],
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    choose: o.Choices = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
    wants_help: Annotated[
        bool, typer.Option("--help", "-h", help="Show this help, or the inputs of the check named.")
    ] = False,
) -> None:
    """Make a check, and see why it went as it did. In a campaign, it needs no BOOK."""
    named = " ".join(word for word in words or () if not is_input(word))
    if not named:
        if not wants_help:
            raise TenfootError("Name a check, as in BOOK:CHECK. `tenfoot rules list` shows them.")
        print(context.get_help())
        return
    address, given = Address.read(named), pairs(word for word in words or () if is_input(word))
    campaign = the_campaign(file) if who or party or on is not None else campaign_if_any(file)
    dice_options = DiceOptions(dice, real, seed, choose)
    _refuse_strays(named, campaign)
    if wants_help:
        from tenfoot.cli.rules_display import show_inputs

        rules, _ = rules_and_situation(campaign, address, None, None)
        show_inputs(rules, rules.check(address.check), named)
    elif address.own:
        raise TenfootError(
            "The @ is for comparing odds. Give a check its inputs as name=value, and settings with --set."
        )
    elif campaign and (own := campaign_rules(campaign, address)):
        from tenfoot.campaign.commands.checks import MakeCheck

        mention_edits(campaign, [own.check(address.check).book])
        edges = {"advantage": advantage, "disadvantage": disadvantage}
        request = {"who": names(who, campaign), "party": party, "on": on, "vs": vs, "secret": secret}
        command = MakeCheck.model_validate(
            {"check": address.check, "given": given, "settings": pairs(settings)} | edges | request
        )
        reply = give(campaign, command, as_json, dice_options)
        if not as_json and reply.entry and any(each["secret"] for each in reply.facts.get("results", [reply.facts])):
            say(("Secret: the players see only that a try was made.", "italic"))
    elif who or party or on is not None:
        raise TenfootError(f"{named} is not among the campaign's rules as they stand. Use `tenfoot rules adopt` first.")
    else:
        rules, situation = rules_and_situation(campaign, address, None, vs)
        situation = situation.leaning(advantage, disadvantage)
        [made] = contenders([(address, rules, situation)], pairs(settings))

        def make(faces: Dice) -> Result:
            result = resolve(made.check, situation.giving(made.check.read(given)), faces)
            faces.finish()
            return result

        result = dice_options.play(make)
        if as_json:
            print_json(result.as_json())
        else:
            against = f" against {situation.foe['name']}" if situation.foe else ""
            show_roll(check_row(result.title + against, result.as_json()))
        if made.check.acts and not as_json:
            aside("Nothing is changed, as this is not made in a campaign.")
        if campaign:
            aside(f"Not logged: {named} is not among the campaign's rules as they stand.")
