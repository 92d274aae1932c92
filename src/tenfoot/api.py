"""The Python API, for notebooks and chat bots. Each function loads only the part of Tenfoot that it needs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from tenfoot.check_addresses import Address, contenders
from tenfoot.dice.answers import Script, Scripted
from tenfoot.dice.notation import Notation, Roll, Totals
from tenfoot.engine import comparison
from tenfoot.engine.odds import Chances
from tenfoot.engine.world import World
from tenfoot.errors import TenfootError
from tenfoot.files import read_text
from tenfoot.rulebook.characters.party_files import read_party
from tenfoot.rulebook.checks.situation import Situation
from tenfoot.rulebook.loading import load_game
from tenfoot.rulebook.source.books import shelf
from tenfoot.text.check_results import Result, resolve

if TYPE_CHECKING:
    from tenfoot.campaign.campaign import Campaign
    from tenfoot.campaign.replies import Reply
    from tenfoot.campaign.views.for_players import PlayerEntry
    from tenfoot.campaign.views.recap import Recap
    from tenfoot.engine.table_rolls.links import TableCall
    from tenfoot.engine.table_rolls.odds import TableOdds
    from tenfoot.engine.table_rolls.rolling import TableRoll
    from tenfoot.forecast.forecasts import Forecast
    from tenfoot.forecast.playtests import Findings, Playtest
    from tenfoot.forecast.replays import Replay
    from tenfoot.forecast.rooms import Survey
    from tenfoot.random_tables.table import RandomTable
    from tenfoot.readers.pasted_tables.reader import ReadTable
    from tenfoot.readers.statblocks.statblock import StatBlock


def roll(notation: str, *, dice: Iterable[int] | None = None, seed: int | None = None) -> Roll:
    """Rolls notation such as "4d6kh3". `dice` are real dice, in the order that they are needed."""
    faces = Scripted(Script.of(dice, seed))
    rolled = Notation.read(notation).roll(faces)
    faces.finish()
    return rolled


def dice_odds(notation: str) -> Totals:
    """The exact chance of each total."""
    return Notation.read(notation).odds()


def check(
    name: str,
    /,
    *,
    advantage: bool = False,
    disadvantage: bool = False,
    settings: Mapping[str, object] = {},
    dice: Iterable[int] | None = None,
    seed: int | None = None,
    **inputs: object,
) -> Result:
    """Makes a check such as "d6:task", with its inputs as keywords."""
    [made] = _contenders([name], settings, advantage, disadvantage)
    situation, faces = made.situation.giving(made.check.read(inputs)), Scripted(Script.of(dice, seed))
    result = resolve(made.check, situation, faces)
    faces.finish()
    return result


def odds(
    name: str,
    /,
    *,
    advantage: bool = False,
    disadvantage: bool = False,
    settings: Mapping[str, object] = {},
    **inputs: object,
) -> Chances:
    """The exact odds of one check."""
    return _only(compare(name, advantage=advantage, disadvantage=disadvantage, settings=settings, **inputs))


def odds_in_a_row(name: str, times: int, /, *, settings: Mapping[str, object] = {}, **inputs: object) -> Chances:
    """The chance that each result comes up at least once, when a check is made so many times in a row."""
    address = Address.read(name)
    return _only(
        comparison.compare(
            contenders([(address, load_game(address.books()).rules, Situation())], settings, times), inputs
        )
    )


def _only(compared: comparison.Comparison) -> Chances:
    rows = compared.rows
    if len(rows) > 1:
        raise TenfootError("odds takes one value for each input. For ranges, use compare.")
    return rows[0].odds


def compare(
    *names: str,
    advantage: bool = False,
    disadvantage: bool = False,
    settings: Mapping[str, object] = {},
    **inputs: object,
) -> comparison.Comparison:
    """The odds of several checks, for every combination of inputs. An input can be a list or a range."""
    return comparison.compare(_contenders(names, settings, advantage, disadvantage), inputs)


def _contenders(
    names: Sequence[str], settings: Mapping[str, object], advantage: bool, disadvantage: bool
) -> list[comparison.Contender]:
    addresses = [Address.read(name) for name in names]
    situation = Situation(advantage=advantage, disadvantage=disadvantage)
    return contenders([(each, load_game(each.books()).rules, situation) for each in addresses], settings)


def forecast_fight(
    *monsters: str,
    rules: str | None = None,
    party: Path | str | None = None,
    settings: Mapping[str, object] = {},
    fights: int | None = None,
    seed: int | None = None,
    targets: Literal["random", "first"] = "random",
    ambush: bool = False,
    cores: int | None = 1,
    tactics: str | None = None,
    then: Sequence[str] = (),
    turn_back: int | None = None,
) -> Forecast:
    """Plays a fight many times. `cores=None` uses them all, which needs the usual `__main__` guard in a script."""
    from tenfoot.forecast.playtests import settled

    how = {"targets": targets, "ambush": ambush, "tactics": tactics, "then": then, "turn_back": turn_back}
    made, *others = settled(
        _playtest(monsters, [rules or shelf()["base"]], party, settings, how), fights=fights, seed=seed, cores=cores
    ).forecasts
    if others:
        raise TenfootError("forecast_fight takes one number of each monster. For a sweep, use playtest.")
    return made


def playtest(
    *monsters: str,
    rules: str | Sequence[str] = (),
    party: Path | str | None = None,
    settings: Mapping[str, object] = {},
    fights: int | None = None,
    seed: int | None = None,
    cores: int | None = 1,
    **how: Any,
) -> Iterator[Findings]:
    """Yields ever more precise forecasts under each of the `rules`. `how` takes the options of `forecast_fight`."""
    books = [rules] if isinstance(rules, str) else list(rules) or [shelf()["base"]]
    return _playtest(monsters, books, party, settings, how).run(fights=fights, seed=seed, cores=cores)


def replay_fight(
    seed: str,
    /,
    *monsters: str,
    rules: str | None = None,
    party: Path | str | None = None,
    settings: Mapping[str, object] = {},
    **how: Any,
) -> Replay:
    """One run of a forecast as a log, by a seed from its `typical`. The rest must be as it was for the forecast."""
    from tenfoot.forecast.replays import replay

    return replay(_playtest(monsters, [rules or shelf()["base"]], party, settings, how).only(), seed)


def _playtest(
    monsters: Sequence[str],
    books: list[str],
    party: Path | str | None,
    settings: Mapping[str, object],
    how: dict[str, Any],
) -> Playtest:
    from tenfoot.forecast.parties import party_from
    from tenfoot.forecast.playtests import Playtest, with_settings

    games = with_settings([load_game(each) for each in books], settings)
    return Playtest([party_from(game, Path(party) if party else None) for game in games], monsters, **how)


def read_monsters(
    text: str, *, ac: Literal["ascending", "descending"] | None = None, rules: str | None = None
) -> list[StatBlock]:
    """Every stat block in a paste, with the traits that the `rules` recognise. `ac` says how to read a lone AC."""
    from tenfoot.readers.statblocks.importing import with_traits_shown
    from tenfoot.readers.statblocks.reader import read_stat_blocks

    in_use = load_game(rules or shelf()["base"]).rules
    return [with_traits_shown(each, in_use) for each in read_stat_blocks(text, ac, in_use)]


def read_tables(text: str) -> list[ReadTable]:
    """Every random table in a paste."""
    from tenfoot.readers.pasted_tables import reader

    return reader.read_tables(text)


def roll_table(
    text: str,
    *,
    column: str | None = None,
    modifier: int = 0,
    dice: Iterable[int] | None = None,
    seed: int | None = None,
) -> TableRoll:
    """Rolls the first table in a paste, which may call the others."""
    from tenfoot.engine.interpreter import Interpreter
    from tenfoot.engine.table_rolls import rolling

    faces, (world, call) = Scripted(Script.of(dice, seed)), _pasted(text, column)
    rolled = rolling.roll_table(Interpreter(world, faces), call, modifier=modifier)
    faces.finish()
    return rolled


def table_odds(text: str, *, column: str | None = None, modifier: int = 0) -> TableOdds:
    """The exact chance of each result of the first table in a paste."""
    from tenfoot.engine.table_rolls import odds

    return odds.table_odds(*_pasted(text, column), modifier)


def _pasted(text: str, column: str | None) -> tuple[World, TableCall]:
    from tenfoot.engine.table_rolls.links import TableCall, with_paste

    world = World(load_game(shelf()["base"]))
    return world, TableCall(with_paste(world, read_tables(text)), column)


def campaign_tables(campaign: Campaign) -> dict[str, RandomTable]:
    """A campaign's random tables by name: those imported, and those of its rulebooks."""
    from tenfoot.engine.table_rolls.links import every_table

    with campaign.look() as state:
        return {each.name: each.whole() for each in every_table(state.world)}


def room(campaign: Campaign, which: str | None = None) -> dict[str, Any]:
    """A room of the campaign's adventure as it now is, by its key or its name. By default, the party's."""
    from tenfoot.campaign.adventure.stored import StoredAdventure
    from tenfoot.campaign.views.rooms import room_view

    with campaign.look() as state:
        stored = StoredAdventure.of(state)
        return room_view(stored, stored.named_or_here(which)).as_json()


def adventure(campaign: Campaign) -> dict[str, Any]:
    """The campaign's whole adventure, with each room as it now is."""
    from tenfoot.campaign.adventure.monsters_and_tables import as_edited
    from tenfoot.campaign.adventure.stored import StoredAdventure
    from tenfoot.campaign.views.rooms import room_view

    with campaign.look() as state:
        whole = as_edited(stored := StoredAdventure.of(state))
        rooms = [room_view(stored, each).as_json() for each in whole.rooms]
        return whole.as_json(state.lexicon) | {"rooms": rooms}


def export_adventure(campaign: Campaign) -> str:
    """The campaign's adventure as a Markdown key, with its corrections. It reads back whole."""
    from tenfoot.campaign.adventure.monsters_and_tables import as_edited, other_monsters
    from tenfoot.campaign.adventure.stored import StoredAdventure
    from tenfoot.readers.adventures import own_export

    with campaign.look() as state:
        whole, bestiary = as_edited(StoredAdventure.of(state)), other_monsters(state)
    return own_export.export_adventure(whole, bestiary)


def draw_map(campaign: Campaign, *, for_players: bool = False) -> str:
    """The adventure's map, as an SVG file. The players' has only where they have been."""
    from tenfoot.campaign.adventure.stored import StoredAdventure
    from tenfoot.campaign.views.maps import players_map, referees_map
    from tenfoot.export.maps import map_file

    with campaign.look() as state:
        chart = players_map(state) if for_players else referees_map(StoredAdventure.of(state))
    return map_file(chart)


def forecast_rooms(campaign: Campaign, *, fights: int | None = None, seed: int | None = None, **how: Any) -> Survey:
    """Plays each room's monsters against the party as it stands. `how` takes `targets`, `tactics` and `ambush`."""
    from tenfoot.campaign.views import room_forecasts

    return next(
        each for each in room_forecasts.forecast_rooms(campaign, fights=fights, seed=seed, **how) if each.settled
    )


def recap(campaign: Campaign, *, for_players: bool = False) -> Recap:
    """The latest evening: where the party went, what they fought and won, who died, and the notes."""
    from tenfoot.campaign.views import recap as recaps

    with campaign.look() as state:
        return recaps.recap(state, for_players=for_players)


def new_campaign(
    path: Path | str, rules: str, *, party: Path | str | None = None, settings: Mapping[str, object] = {}
) -> Campaign:
    """Makes a campaign, with the characters of a `party` file if one is given. It never overwrites a file."""
    from tenfoot.campaign.campaign import Campaign

    game = load_game(rules, settings)
    return Campaign.create(
        path, game, read_party(read_text(Path(party)), str(party), game.rules.sheets) if party else []
    )


def give(
    campaign: Campaign, do: str, /, *, dice: Iterable[int] | None = None, seed: int | None = None, **fields: object
) -> Reply:
    """Gives a campaign one of the commands of the JSON API, as its referee. A choice leaves it waiting."""
    from tenfoot.campaign.commands.catalogue import Redo, Undo, read_command

    command = read_command({"do": do, **fields})
    if isinstance(command, Undo | Redo):
        return (campaign.undo if isinstance(command, Undo) else campaign.redo)(command.steps)
    return campaign.run(command, Scripted(Script.of(dice, seed)))


def players_log(campaign: Campaign) -> list[PlayerEntry]:
    """The latest page of the log, with only what players may see."""
    from tenfoot.campaign.views.for_players import player_log

    with campaign.look() as state:
        return player_log(state)


def open_campaign(path: Path | str) -> Campaign:
    """Opens a campaign's file. One in an older format is upgraded, and a copy of it is kept."""
    from tenfoot.campaign.campaign import Campaign

    return Campaign.open(path)
