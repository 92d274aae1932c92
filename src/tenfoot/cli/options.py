"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
CampaignFile = Annotated[
    Path | None,
    Option(
        "--campaign",
        "-c",
        envvar="TENFOOT_CAMPAIGN",
        metavar="FILE",
        help="The campaign. By default, the only one in this folder.",
    ),
]
Faces = Annotated[str | None, Option("--dice", metavar="17,9", help="Real dice, in the order that they are needed.")]
Real = Annotated[bool, Option("--real", envvar="TENFOOT_REAL_DICE", help="Ask for each real die as it is needed.")]
Choices = Annotated[
    str | None, Option("--choose", metavar="yes,no", help="Answers to the choices that come up, in order.")
]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="Repeat a run.")]
Advantage = Annotated[bool, Option("--advantage", help="Roll twice, and keep the better outcome.")]
Disadvantage = Annotated[bool, Option("--disadvantage", help="Roll twice, and keep the worse outcome.")]
Settings = Annotated[
    list[str], Option("--set", metavar="NAME=VALUE", show_default=False, help="Change a setting. Can be repeated.")
]
Who = Annotated[str | None, Option("--who", metavar="NAME", help="Fill inputs from this character's sheet.")]
Several = Annotated[
    list[str],
    Option("--who", metavar="NAME", show_default=False, help="Who rolls. Repeat it, or put commas between names."),
]
Versus = Annotated[str | None, Option("--vs", metavar="NAME", help="Fill inputs from this monster or character.")]
Obstacle = Annotated[
    str | None, Option("--on", metavar="OBSTACLE", help="The obstacle, so that the try is remembered.")
]
Seat = Annotated[str | None, Option("--as", metavar="NAME", help="Show only what this character's player may see.")]
Audience = Annotated[
    str | None, Option("--as", metavar="NAME", help='Only what this character\'s player, or "players", may see.')
]
Name = Annotated[str, Argument(metavar="NAME", show_default=False)]
Pairs = Annotated[list[str] | None, Argument(metavar="NAME=VALUE", show_default=False)]
Monsters = Annotated[
    list[str] | None,
    Argument(
        metavar="MONSTERS", help='Each kind as one argument, such as "3 mint jellies". By default, those at hand.'
    ),
]
Books = Annotated[str | None, Option("--rules", metavar="BOOK[,BOOK...]", help="By default, the campaign's.")]
Into = Annotated[
    Path | None, Option("--into", "-o", metavar="FILE.toml", help="Save in this rulebook, not in the campaign.")
]
Amount = Annotated[str, Argument(metavar="AMOUNT", help="A number, or dice.")]
KindOfDamage = Annotated[str, Argument(metavar="KIND", help="Such as fire.")]
Ambush = Annotated[bool, Option("--ambush", help="The party may be surprised.")]
Caught = Annotated[
    str | None,
    Option("--caught", metavar="NAMES", help="Those whom an opening ability reaches, or nobody. By default, everyone."),
]
Lasts = Annotated[str | None, Option("--for", metavar="TIME", help='How long it lasts: "3 turns", "1d4 days" or good.')]
Replace = Annotated[bool, Option("--replace", help="Overwrite any of the same name.")]
Actor = Annotated[str | None, Option("--who", metavar="NAME", help="Who does it. By default, whoever's turn it is.")]
