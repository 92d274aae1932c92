"""An adventure's own monsters and tables. They join the campaign's, where they are listed, edited and rolled."""

from collections.abc import Container
from dataclasses import replace
from itertools import count

from tenfoot.adventures.adventure import Adventure
from tenfoot.campaign.adventure.stored import StoredAdventure
from tenfoot.campaign.state import CampaignState
from tenfoot.campaign.stored_monsters import put_monster, reload_monsters
from tenfoot.errors import TenfootError
from tenfoot.random_tables.table import RandomTable
from tenfoot.rulebook.monsters.bestiary import Bestiary
from tenfoot.words import briefly, key, match


def other_monsters(state: CampaignState) -> Bestiary:
    """The bestiary without the adventure's own, which is what an adventure is read against."""
    stored = StoredAdventure.if_any(state)
    own = set(map(key, stored.without_rooms().stat_blocks)) if stored else set()
    return Bestiary(state.rules, {name: each for name, each in state.game.imported.items() if key(name) not in own})


def as_edited(stored: StoredAdventure) -> Adventure:
    """The whole adventure, with its monsters and tables as the referee has since left them."""
    adventure, state = stored.whole(), stored.state
    tables = [state.tables[key(each.name)].whole() for each in adventure.tables if key(each.name) in state.tables]
    monsters = {name: state.game.imported[name] for name in adventure.stat_blocks if name in state.game.imported}
    return replace(adventure, tables=tuple(tables), stat_blocks=monsters)


def install(state: CampaignState, adventure: Adventure, *, was: Adventure) -> Adventure:
    """Saves what has changed since it `was`, and removes what is gone. Returns it with its tables' final names."""
    adventure = _with_free_table_names(state, adventure, was)
    _install_tables(state, adventure, was)
    _install_monsters(state, adventure, was)
    return adventure


def _with_free_table_names(state: CampaignState, adventure: Adventure, was: Adventure) -> Adventure:
    taken = {*state.tables, *map(key, state.game.random_tables)} - {key(each.name) for each in was.tables}
    names = {each.name: _free_name(each.name, taken) for each in adventure.tables}
    for name, free in names.items():
        if name != free and all(each.name != free for each in was.tables):
            state.notices.append(f"The campaign has a table called {name} already, so the adventure's is {free}.")
    tables = tuple(replace(each, name=names[each.name]) for each in adventure.tables)
    return replace(adventure, tables=tables, wandering=names.get(adventure.wandering or ""))


def _free_name(name: str, taken: Container[str]) -> str:
    others = (f"{name[:80]} (adventure{f' {times}' if times > 1 else ''})" for times in count(1))
    return name if key(name) not in taken else next(each for each in others if key(each) not in taken)


def _install_tables(state: CampaignState, adventure: Adventure, was: Adventure) -> None:
    before, now = ({key(table.name): table for table in each.tables} for each in (was, adventure))
    changed = [name for name in {**before, **now} if _rows(before.get(name)) != _rows(now.get(name))]
    edited = [
        before[name].name
        for name in changed
        if name in before and _rows(state.tables.get(name)) not in (None, _rows(before[name]), _rows(now.get(name)))
    ]
    for name in changed:
        if name in now:
            state.game.check_rows(now[name])
            state.tables.put(now[name])
        else:
            state.tables.remove(name)
    if edited:
        state.confide(f"Your edits to {briefly(edited, 'table')} are gone.")


def _rows(table: RandomTable | None) -> str | None:
    return table and table.as_text()  # type: ignore[return-value]


def _install_monsters(state: CampaignState, adventure: Adventure, was: Adventure) -> None:
    before, now, saved = was.stat_blocks, adventure.stat_blocks, state.game.imported
    changed = [name for name in {**before, **now} if before.get(name) != now.get(name)]
    if not changed:
        return
    if taken := [name for name in changed if name not in before and match(name, state.game.bestiary.places)]:
        raise TenfootError(f"The adventure has its own {briefly(taken, 'monster')}, as this campaign does. Rename one.")
    if edited := [name for name in changed if saved.get(name) not in (None, before.get(name), now.get(name))]:
        state.confide(f"Your edits to {briefly(edited, 'monster')} are gone.")
    state.save_world()
    for name in changed:
        put_monster(state, name, now.get(name))
    reload_monsters(state, now.keys() & changed)
