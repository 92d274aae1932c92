"""The campaigns in the folder being served. A browser names them, and never gives a path."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import tomli

from tenfoot.campaign.campaign import Campaign
from tenfoot.campaign.commands.base import Command
from tenfoot.campaign.commands.catalogue import read_command
from tenfoot.campaign.commands.characters import RollParty
from tenfoot.campaign.file_names import SUFFIX, campaigns_in
from tenfoot.dice.sources import Rolled
from tenfoot.errors import TenfootError
from tenfoot.files import write_file
from tenfoot.rulebook.characters.party_files import sample_party
from tenfoot.rulebook.game import Game
from tenfoot.rulebook.loading import load_game
from tenfoot.rulebook.source.books import SHELF, bundled_names, shelf
from tenfoot.words import choose, find, listed, tidy_name

# Windows keeps these for itself, whatever follows a dot.
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)", re.IGNORECASE)
# Windows bars them all, and a campaign's file must be able to go to any system.
_BARRED = re.compile(r'[\\/:*?"<>|]')
_IN_THEIR_PLACE = str.maketrans({'"': "'", "<": "(", ">": ")", "*": "", "?": ""})


def open_campaign(folder: Path, name: str) -> Campaign:
    return Campaign.open(find("campaign", name, campaigns_in(folder)))


def make_campaign(folder: Path, name: str, books: Sequence[str], *, with_party: bool) -> Campaign:
    """Creates a campaign in the folder, with these bundled books."""
    game = load_game([choose("rulebook", book, bundled_names()) for book in books or [shelf()["base"]]])
    return start_campaign(folder, name, game, with_party=with_party)


def start_campaign(folder: Path, name: str, game: Game, *, with_party: bool) -> Campaign:
    """`with_party` rolls a party from the rules' lineup, or else adds the sample."""
    name = _fit_for_a_file(name)
    sheets, path = game.rules.sheets, folder / f"{name}{SUFFIX}"
    campaign = Campaign.create(path, game, sample_party(sheets) if with_party and not sheets.lineup else ())
    if with_party and sheets.lineup:
        campaign.run(RollParty())
    return campaign


def bring_in(folder: Path, name: str, data: bytes) -> Campaign:
    """Adds a campaign's file to the folder. Its name is changed if it must be: one that is taken gets a number."""
    path = folder / f"{_unused(folder, _fit_for_a_file(_without_barred_signs(name)))}{SUFFIX}"
    write_file(path, data)
    try:
        campaign = Campaign.open(path)
    except TenfootError:
        path.unlink()
        raise
    # The referee still has the file in its old format.
    if campaign.kept_copy:
        campaign.kept_copy.unlink()
    return campaign


def remove_campaign(folder: Path, name: str, *, keeping: Path | None) -> str:
    """Only its exact name will do."""
    path = campaigns_in(folder).get(name)
    if path is None or path == keeping:
        raise TenfootError("Type the name of a campaign that is not open, exactly as it is shown. Nothing was removed.")
    path.unlink()
    return name


def _unused(folder: Path, name: str) -> str:
    taken = {each.casefold() for each in campaigns_in(folder)}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if each.casefold() not in taken)


def _without_barred_signs(name: str) -> str:
    parts = _BARRED.split(name.translate(_IN_THEIR_PLACE))
    return " - ".join(filter(None, map(str.strip, parts)))


def _fit_for_a_file(name: str) -> str:
    name = tidy_name(name, "A campaign's name")
    if signs := dict.fromkeys(_BARRED.findall(name)):
        barred = listed([f"“{each}”" for each in signs], "or")
        why = f"A campaign's name is also its file's, and some computers allow no {barred} in a file's name."
        instead = _without_barred_signs(name)
        raise TenfootError(f"{why} Try “{instead}”." if instead else why)
    if name.startswith(".") or _DEVICE.match(name):
        raise TenfootError("A campaign's name is also its file's, so it cannot start with a dot or be one like CON.")
    return name


def demo_campaign(folder: Path) -> Campaign:
    demo = tomli.loads((SHELF / "demo.toml").read_text("utf-8"))
    campaign = make_campaign(folder, _unused(folder, "Demo"), demo["books"], with_party=False)
    for seed, fields in enumerate(demo["command"]):
        if fields["do"] == "import-adventure":
            fields["text"] = (SHELF / fields["text"]).read_text("utf-8")
        command = read_command(fields)
        assert isinstance(command, Command)
        campaign.run(command, Rolled(seed))
    return campaign
