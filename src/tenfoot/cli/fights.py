"""`fight`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tenfoot.campaign import fight_overrides as overrides
from tenfoot.campaign import fight_turns as turns
from tenfoot.campaign.player_views import player_fight
from tenfoot.campaign.table import Command
from tenfoot.campaign.views import fight_view
from tenfoot.cli import options as o
from tenfoot.cli.fight_display import show_due, show_fight, show_player_fight
from tenfoot.cli.output import line, print_json, say
from tenfoot.cli.replies import show_reply
from tenfoot.cli.session import Hand, caught_names, names, the_campaign
from tenfoot.words import pairs

commands = typer.Typer()
fight = typer.Typer(no_args_is_help=True, help="Run a fight, round by round.")
commands.add_typer(fight, name="fight")

Actor = Annotated[
    str | None, typer.Option("--who", metavar="NAME", help="Who does it. By default, whoever's turn it is.")
]
Anyway = Annotated[bool, typer.Option("--anyway", help="Do it even though a condition forbids it.")]
Hidden = Annotated[bool, typer.Option("--hidden", help="Keep them from the players. They do nothing until revealed.")]
Targets = Annotated[turns.Targets, typer.Option("--targets", case_sensitive=False, help="Whom each monster attacks.")]
Aimed = Annotated[list[str] | None, typer.Argument(metavar="[TARGET] [NAME=VALUE]...", show_default=False)]
Somebody = Annotated[
    str | None, typer.Argument(metavar="[NAME]", show_default=False, help="By default, whoever's turn it is.")
]
Amount = Annotated[str, typer.Argument(metavar="AMOUNT", help="A number, or dice.")]


def _play(command: Command, file: Path | None, as_json: bool, hand: Hand, *, status: bool = False) -> None:
    """Shows what happened and what is due, and the whole status when a round begins."""
    campaign = the_campaign(file)
    with campaign.look() as table:
        before = table.state.get("fight", "fight", {}).get("round")
    reply = hand.play(lambda dice: campaign.run(command, dice))
    with campaign.look() as table:
        view = fight_view(table)
    if as_json:
        print_json(reply.as_json() | {"fight": view and asdict(view)})
        return
    show_reply(reply, as_json, brief=True)
    if view:
        line()
        show_fight(view, abilities=status) if status or view.round != before else show_due(view)


def _split(words: list[str] | None) -> tuple[str | None, dict[str, str]]:
    """A name, which may be several words, and name=value pairs."""
    return " ".join(word for word in words or () if "=" not in word) or None, pairs(
        word for word in words or () if "=" in word
    )


@fight.command()
def start(
    monsters: o.Monsters,
    ambush: o.Ambush = False,
    hidden: Hidden = False,
    who: Annotated[
        list[str],
        typer.Option("--who", metavar="NAMES", show_default=False, help="Who takes part. By default, the whole party."),
    ] = [],
    caught: o.Caught = None,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Start a fight."""
    party = names(who, the_campaign(file))
    command = turns.StartFight(monsters=monsters, who=party, caught=caught_names(caught), ambush=ambush, hidden=hidden)
    _play(command, file, as_json, Hand(dice, real, seed), status=True)


@fight.command()
def status(seat: o.Seat = None, file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """Show whose turn it is, hit points, conditions and what is due."""
    with the_campaign(file).look() as table:
        whole = fight_view(table) if seat is None else None
        seen = player_fight(table) if seat is not None and table.character(seat) else None
    if as_json:
        view = whole or seen
        print_json({"fight": view and asdict(view)})
    elif whole:
        show_fight(whole, abilities=True)
    elif seen:
        show_player_fight(seen)
    else:
        say("No fight is on.")


@fight.command("next")
def next_step(
    targets: Targets = "random",
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Do what is due: play the monsters, start the next round, or end a character's turn."""
    _play(turns.Next(targets=targets), file, as_json, Hand(dice, real, seed))


@fight.command()
def monsters(
    target: Annotated[
        str | None, typer.Option("--target", metavar="NAME", help="One character for all of them to attack.")
    ] = None,
    targets: Targets = "random",
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Play the monsters' turn."""
    _play(turns.MonstersTurn(target=target, targets=targets), file, as_json, Hand(dice, real, seed))


@fight.command()
def attack(
    words: Aimed = None,
    who: Actor = None,
    using: Annotated[
        str | None, typer.Option("--using", metavar="ATTACK", help="Which of a monster's attacks.")
    ] = None,
    advantage: o.Advantage = False,
    disadvantage: o.Disadvantage = False,
    anyway: Anyway = False,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Attack. NAME=VALUE sets an input of the check, a field of the sheet, damage or kind, for this blow."""
    target, given = _split(words)
    command = turns.Attack(
        who=who, target=target, using=using, given=given, advantage=advantage, disadvantage=disadvantage, anyway=anyway
    )
    _play(command, file, as_json, Hand(dice, real, seed))


@fight.command()
def cast(
    words: Annotated[list[str] | None, typer.Argument(metavar="[SPELL] [NAME=VALUE]...", show_default=False)] = None,
    who: Actor = None,
    vs: Annotated[str | None, typer.Option("--vs", metavar="NAME", help="Its target, for an effect roll.")] = None,
    advantage: o.Advantage = False,
    disadvantage: o.Disadvantage = False,
    anyway: Anyway = False,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Cast a spell, which some monsters answer to. With a target or inputs, there is an effect roll."""
    spell, given = _split(words)
    command = turns.Cast(
        who=who, spell=spell, target=vs, given=given, advantage=advantage, disadvantage=disadvantage, anyway=anyway
    )
    _play(command, file, as_json, Hand(dice, real, seed))


@fight.command()
def cue(
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Set off whatever answers to a spell, with no caster."""
    _play(turns.Cue(), file, as_json, Hand(dice, real, seed))


@fight.command()
def save(
    words: Annotated[
        list[str],
        typer.Argument(metavar="AGAINST [NAME=VALUE]...", help="An ability, or another row of the book's saves."),
    ],
    who: o.Several = [],
    dc: Annotated[int | None, typer.Option("--dc", metavar="N", help="By default, the rulebook's.")] = None,
    advantage: o.Advantage = False,
    disadvantage: o.Disadvantage = False,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Call for saves, by default from the whole party."""
    against, given = _split(words)
    savers = names(who, the_campaign(file))
    command = turns.Save(
        against=against or "", who=savers, dc=dc, given=given, advantage=advantage, disadvantage=disadvantage
    )
    _play(command, file, as_json, Hand(dice, real, seed))


@fight.command()
def morale(
    words: Annotated[list[str] | None, typer.Argument(metavar="[MONSTER] [NAME=VALUE]...", show_default=False)] = None,
    who: Annotated[
        str | None, typer.Option("--who", metavar="NAME", help="Who tests it, where a character does.")
    ] = None,
    advantage: o.Advantage = False,
    disadvantage: o.Disadvantage = False,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Test the monsters' morale. Those who break, flee."""
    monster, given = _split(words)
    _play(
        turns.Morale(monster=monster, who=who, given=given, advantage=advantage, disadvantage=disadvantage),
        file,
        as_json,
        Hand(dice, real, seed),
    )


@fight.command("pass")
def pass_turn(
    who: Somebody = None,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """End a turn with nothing rolled."""
    _play(turns.Pass(who=who), file, as_json, Hand(dice, real, seed))


@fight.command()
def flee(
    who: Somebody = None,
    anyway: Anyway = False,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Take a character or a monster out of the fight, alive."""
    _play(turns.Flee(who=who, anyway=anyway), file, as_json, Hand(dice, real, seed))


@fight.command()
def hurt(
    name: o.Name,
    amount: Amount,
    kind: Annotated[str, typer.Argument(metavar="[KIND]", help="Such as fire.", show_default=False)] = "",
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Deal damage, as from a spell or a trap."""
    _play(overrides.Hurt(who=name, amount=amount, kind=kind), file, as_json, Hand(dice, real, seed))


@fight.command()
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
    _play(overrides.Heal(who=name, amount=amount), file, as_json, Hand(dice, real, seed))


@fight.command("set")
def set_numbers(
    words: Annotated[list[str], typer.Argument(metavar="NAME NAME=VALUE...")],
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Override hp, max_hp, out, or any number of a creature's."""
    who, values = _split(words)
    _play(overrides.Override(who=who or "", values=values), file, as_json, Hand(dice, real, seed))


@fight.command()
def condition(
    name: o.Name,
    words: Annotated[list[str], typer.Argument(metavar="CONDITION")],
    remove: Annotated[bool, typer.Option("--remove", help="End it instead.")] = False,
    source: Annotated[str | None, typer.Option("--from", metavar="NAME", help="Who causes it.")] = None,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Give a creature a condition, or end one."""
    _play(
        overrides.SetCondition(who=name, condition=" ".join(words), remove=remove, source=source),
        file,
        as_json,
        Hand(dice, real, seed),
    )


@fight.command()
def add(
    creatures: o.Monsters,
    hidden: Hidden = False,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Bring in more monsters, or a character."""
    _play(overrides.Reinforce(creatures=creatures, hidden=hidden), file, as_json, Hand(dice, real, seed), status=True)


@fight.command()
def reveal(
    which: Annotated[list[str] | None, typer.Argument(metavar="[MONSTER]...", help="By default, all.")] = None,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Show hidden monsters to the players."""
    _play(overrides.ShowMonsters(monsters=which or []), file, as_json, Hand(dice, real, seed))


@fight.command()
def hide(
    which: Annotated[list[str] | None, typer.Argument(metavar="[MONSTER]...", help="By default, all.")] = None,
    dice: o.Faces = None,
    real: o.Real = False,
    seed: o.Seed = None,
    file: o.CampaignFile = None,
    as_json: o.Json = False,
) -> None:
    """Hide monsters from the players."""
    _play(overrides.ShowMonsters(monsters=which or [], hide=True), file, as_json, Hand(dice, real, seed))


@fight.command()
def end(file: o.CampaignFile = None, as_json: o.Json = False) -> None:
    """End the fight. Wounds stay on the sheets."""
    _play(turns.EndFight(), file, as_json, Hand())
