"""A fight: what is due, for the referee; and its order, for them or for the players."""

from tenfoot.campaign.views.fights import CreatureView, FightView
from tenfoot.campaign.views.for_players import PlayerFight, SeenCreature
from tenfoot.export.rows import Health, Tag, out_tag
from tenfoot.frozen import frozen

NO_FIGHT = "No fight is on"
YOUR_TURN = "Your turn"


@frozen
class FighterRow:
    """`numbers` are such as "AC 13". Players are given none, nor a monster's `health`, nor who `has_acted`."""

    name: str
    side: str
    is_out: bool
    is_to_act: bool
    has_acted: bool
    health: Health | None
    tags: list[Tag]
    numbers: list[str]


@frozen
class Due:
    """`next_up` names the first to act, where the `heading` is for a whole side."""

    heading: str
    next_up: str = ""


def what_is_due(fight: FightView) -> Due:
    match fight.due:
        case "character" if len(fight.may_act) == 1:
            return Due(f"{fight.turn}'s turn")
        case "character":
            return Due("The party's turn", f"{fight.turn} is next")
        case "monsters":
            return Due("The monsters' turn", f"{fight.turn} is next")
        case "round":
            return Due("The round is over")
        case "end":
            return Due("The fight is decided")
        case _:
            return Due("No monster has been seen")


def round_title(fight: FightView | PlayerFight) -> str:
    return f"Round {fight.round}" if fight.round else "Before the fight"


def fighter_rows(fight: FightView | PlayerFight) -> list[FighterRow]:
    return [_row(each, is_to_act=each.name in fight.may_act) for each in fight.creatures]


def _row(creature: CreatureView | SeenCreature, *, is_to_act: bool) -> FighterRow:
    tags = [Tag(each, "state") for each in creature.conditions]
    numbers, has_acted = [], False
    if creature.out:
        tags = [out_tag(creature.out)]
    elif isinstance(creature, CreatureView):
        tags = [Tag("hidden", "secret"), *tags] if creature.hidden else tags
        numbers, has_acted = [f"{name} {value}" for name, value in creature.numbers.items()], creature.acted
    return FighterRow(
        name=creature.name,
        side=creature.side,
        is_out=bool(creature.out),
        is_to_act=is_to_act,
        has_acted=has_acted,
        health=None if creature.hp is None or creature.max_hp is None else Health(creature.hp, creature.max_hp),
        tags=tags,
        numbers=numbers,
    )
