"""The `fight` commands, which run a fight round by round."""

from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer
from typer import Argument, Option

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands import fight_actions as actions
from tenfoot.campaign.commands import fight_overrides as overrides
from tenfoot.campaign.commands import fight_turns as turns
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.views.actions import players_actions, referees_actions
from tenfoot.campaign.views.fights import fight_view
from tenfoot.campaign.views.for_players import player_fight
from tenfoot.campaign.waiting import waiting
from tenfoot.cli import options as o
from tenfoot.cli.arguments import caught_names, name_and_pairs, names
from tenfoot.cli.belongings import cast
from tenfoot.cli.characters import condition, damage, heal
from tenfoot.cli.fight_display import give_and_show_fight, show_actions, show_fight, show_order
from tenfoot.cli.finding_campaign import the_campaign
from tenfoot.cli.output import heading, print_json, say
from tenfoot.cli.registering import campaign_command
from tenfoot.cli.replies import show_waiting
from tenfoot.engine.fights.turns import current
from tenfoot.engine.names import all_called, fighter
from tenfoot.engine.world import Creature
from tenfoot.errors import TenfootError
from tenfoot.export.results.fights import NO_FIGHT, YOUR_TURN
from tenfoot.rulebook.monsters.groups import regrouped

commands = typer.Typer()
fight = typer.Typer(no_args_is_help=True, help="Run a fight, round by round.")
commands.add_typer(fight, name="fight")

InArea = Annotated[str | None, Option("--caught", metavar="NAMES", help="Whom a breath catches. By default, all.")]
Anyway = Annotated[bool, Option("--anyway", help="Do it even though a condition forbids it.")]
Hidden = Annotated[bool, Option("--hidden", help="Keep them from the players. They do nothing until revealed.")]
Targets = Annotated[turns.Targets, Option("--targets", case_sensitive=False, help="Whom each monster attacks.")]
Somebody = Annotated[str | None, Argument(metavar="NAME", help="By default, whoever's turn it is.")]
Which = Annotated[list[str] | None, Argument(metavar="MONSTER", help="By default, all.")]


def _regrouped(words: list[str] | None, campaign: Campaign) -> list[str]:
    with campaign.look() as state:
        return regrouped(words or [], state.game.bestiary, [each.name for each in state.characters])


move = partial(campaign_command, fight, rolls=True, by=give_and_show_fight)


@move("start")
def start(
    campaign: Campaign,
    monsters: o.Monsters = None,
    ambush: o.Ambush = False,
    hidden: Hidden = False,
    who: Annotated[list[str], Option("--who", metavar="NAMES", help="Who takes part. By default, everyone.")] = [],
    caught: o.Caught = None,
) -> Command:
    """Start a fight."""
    party, monsters = names(who, campaign), _regrouped(monsters, campaign)
    return turns.StartFight(monsters=monsters, who=party, caught=caught_names(caught), ambush=ambush, hidden=hidden)


@fight.command()
def status(seat: o.Seat = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show whose turn it is and what they can do, hit points, conditions and what is due."""
    with the_campaign(file).look() as state:
        whole = fight_view(state) if seat is None else None
        own_name = None if seat is None else state.character(seat).name
        seen = player_fight(state) if own_name else None
        can_do = referees_actions(state.world, fighter(state.world, whole.turn)) if whole and whole.turn else []
        questions = [each.question for each in waiting(state.db)] if seat is None else []
    if as_json:
        view = whole or seen
        print_json({"fight": view and asdict(view)})
    elif whole:
        show_fight(whole, abilities=True)
        show_actions(can_do)
        for question in questions:
            show_waiting(question)
    elif seen:
        show_order(seen)
        if own_name in seen.may_act:
            say((f"{YOUR_TURN}.", "bold"))
    else:
        say(f"{NO_FIGHT}.")


@fight.command("actions")
def list_actions(
    who: Somebody = None, seat: o.Seat = None, file: o.CampaignFile = None, as_json: o.Json = False
) -> None:
    """List what a creature can do now, to whom and at what odds, or why not."""
    if who and seat:
        raise TenfootError("--as lists that character's own actions, so it takes no other name.")
    with the_campaign(file).look() as state:
        actor = state.character(seat) if seat else _actor(state, who)
        found = players_actions(state, actor) if seat else referees_actions(state.world, actor)
    if as_json:
        print_json({"who": actor.name, "actions": list(map(asdict, found))})
    else:
        heading(actor.name)
        show_actions(found) if found else say("There is nothing that they can do.")


def _actor(state: CampaignState, who: str | None) -> Creature:
    fight = state.world.fight
    if actor := all_called(state.world, who, standing=True)[0] if who else fight and current(fight):
        return actor
    raise TenfootError("It is nobody's turn. Name a character, or a monster in the fight.")


@move("next")
def next_step(targets: Targets = "random") -> Command:
    """Do what is due: play the monsters, start the next round, or end a character's turn."""
    return turns.Next(targets=targets)


@move("monsters")
def monsters_turn(
    target: Annotated[str | None, Option("--target", metavar="NAME", help="One character for all to attack.")] = None,
    targets: Targets = "random",
    caught: InArea = None,
) -> Command:
    """Play the monsters' turn."""
    return turns.MonstersTurn(target=target, targets=targets, caught=caught_names(caught) or [])


@move("attack")
def attack(
    words: Annotated[list[str] | None, Argument(metavar="TARGET NAME=VALUE")] = None,
    who: o.Actor = None,
    party: Annotated[bool, Option("--party", "--all", help="Every character whose turn it is.")] = False,
    using: Annotated[
        str | None, Option("--using", metavar="ATTACK", help="Which of a monster's attacks, or a trait such as breath.")
    ] = None,
    caught: InArea = None,
    advantage: o.Advantage = False,
    disadvantage: o.Disadvantage = False,
    anyway: Anyway = False,
) -> Command:
    """Attack. NAME=VALUE sets an input of the check, a field of the sheet, damage or kind, for this blow."""
    target, given = name_and_pairs(words)
    if party and (who or using or caught or anyway):
        raise TenfootError(
            "--party is for everyone whose turn it is, so it takes no --who, --using, --caught or --anyway."
        )
    if party:
        return actions.PartyAttacks(target=target, given=given, advantage=advantage, disadvantage=disadvantage)
    return actions.Attack(
        who=who,
        target=target,
        using=using,
        caught=caught_names(caught) or [],
        given=given,
        advantage=advantage,
        disadvantage=disadvantage,
        anyway=anyway,
    )


@move("round")
def whole_round(
    target: Annotated[str | None, Argument(metavar="TARGET", help="Whom the other side goes for first.")] = None,
    targets: Targets = "random",
) -> Command:
    """Play what is left of the round, with every character attacking, and start the next."""
    return turns.PlayRound(target=target, targets=targets)


move("cast")(cast)


@move("cue")
def cue() -> Command:
    """Trigger the rules that wait for a spell to be cast, with no caster."""
    return actions.Cue()


@move("save")
def save(
    campaign: Campaign,
    words: Annotated[list[str], Argument(metavar="AGAINST NAME=VALUE", help="A row of the book's table of saves.")],
    who: o.Several = [],
    dc: Annotated[int | None, Option("--dc", metavar="N", help="By default, the rulebook's.")] = None,
    by: Annotated[str | None, Option("--by", metavar="NAME", help="Who forces a monster to save.")] = None,
    advantage: o.Advantage = False,
    disadvantage: o.Disadvantage = False,
) -> Command:
    """Call for saves, by default from the whole party."""
    (against, given), savers = name_and_pairs(words), names(who, campaign)
    return actions.Save(
        against=against or "", who=savers, dc=dc, by=by, given=given, advantage=advantage, disadvantage=disadvantage
    )


@move("morale")
def morale(
    words: Annotated[list[str] | None, Argument(metavar="MONSTER NAME=VALUE")] = None,
    who: Annotated[str | None, Option("--who", metavar="NAME", help="Who tests it, where a character does.")] = None,
    advantage: o.Advantage = False,
    disadvantage: o.Disadvantage = False,
) -> Command:
    """Test the monsters' morale. Those who break, flee."""
    monster, given = name_and_pairs(words)
    return actions.Morale(monster=monster, who=who, given=given, advantage=advantage, disadvantage=disadvantage)


@move("pass")
def pass_turn(who: Somebody = None) -> Command:
    """End a turn with nothing rolled."""
    return actions.Pass(who=who)


@move("flee")
def flee(
    who: Somebody = None,
    party: Annotated[bool, Option("--party", help="Every character who can.")] = False,
    anyway: Anyway = False,
) -> Command:
    """Take a character or a monster out of the fight, alive."""
    return actions.Flee(who=who, party=party, anyway=anyway)


move("hurt")(damage)
move("heal")(heal)


@move("set")
def set_numbers(words: Annotated[list[str], Argument(metavar="WHO NAME=VALUE")]) -> Command:
    """Override hp, max_hp, out, or any number of a creature's."""
    who, values = name_and_pairs(words)
    return overrides.Override(who=who or "", values=values)


move("condition")(condition)


@move("add")
def add(campaign: Campaign, creatures: o.Monsters = None, hidden: Hidden = False) -> Command:
    """Bring in more monsters, or a character."""
    return overrides.Reinforce(creatures=_regrouped(creatures, campaign), hidden=hidden)


@move("reveal")
def reveal(which: Which = None) -> Command:
    """Show hidden monsters to the players."""
    return overrides.ShowMonsters(monsters=which or [])


@move("hide")
def hide(which: Which = None) -> Command:
    """Hide monsters from the players."""
    return overrides.ShowMonsters(monsters=which or [], hide=True)


@move("end")
def end() -> Command:
    """End the fight. Wounds stay, and so do conditions that last for a time."""
    return turns.EndFight()
