"""Brings a campaign from format 1 to format 2, history and all.

Format 1 kept a fight apart from the sheets. So that undo and redo need know nothing of it, every state that the
campaign has been in is converted, and each entry's changes are taken afresh between the states on either side of it.
"""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tenfoot.campaign import bundled_fixes, journal, waiting
from tenfoot.campaign.journal import Entry, Journal
from tenfoot.campaign.packing import unpack
from tenfoot.campaign.records import Change, Records, change_between, changed
from tenfoot.rulebook.source.books import checksum
from tenfoot.text.tellings import Telling
from tenfoot.words import key, names_in

State = dict[tuple[str, str], Any]

_CONVERTED = ("character", "fight", "creature", "rules")
# The checksums of the books that came with format 1.
_BUNDLED = {
    "b2e87592269887eb", "a0117a03e56799d3", "fdab059a23164975",
    "a5479d229b04f0ab", "35c9cbef74c0f6f1", "e740481474bdd378",
}  # fmt: skip


def from_format_1(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE journal RENAME TO old_journal")
    for statement in ["DROP INDEX journal_by_status", "DROP INDEX journal_for_players"]:
        db.execute(statement)
    for statement in [*journal.SCHEMA, *waiting.SCHEMA, *bundled_fixes.SCHEMA]:
        db.execute(statement)
    records = Records(db)
    old: State = {(kind, name): value for kind in _CONVERTED for name, value in records.all(kind).items()}
    for each in old:
        records.put(*each, None)
    for entry in _entries(db, "WHERE status = 'done' ORDER BY id DESC"):
        _apply(old, entry, backwards=True)
    for each, value in _rewrite_journal(db, old).items():
        records.put(*each, value)
    db.execute("DROP TABLE old_journal")


def _entries(db: sqlite3.Connection, clauses: str) -> Iterator[Entry]:
    for number, status, packed in db.execute(f"SELECT id, status, body FROM old_journal {clauses}"):
        body = unpack(packed)
        body |= {name: [Telling(**each) for each in body[name]] for name in ("events", "withheld")}
        body["changes"] = [Change(*each) for each in body["changes"]]
        yield Entry(id=number, status=status, **body)


def _apply(state: State, entry: Entry, *, backwards: bool) -> bool:
    """Applies an entry's changes to the format 1 `state` in place, and returns whether it had any to apply."""
    changes = [change for change in entry.changes if change.kind in _CONVERTED]
    for change in changes:
        state[change.kind, change.key] = value = changed(
            state.get((change.kind, change.key)), change, backwards=backwards
        )
        if value is None:
            del state[change.kind, change.key]
    return bool(changes)


def _rewrite_journal(db: sqlite3.Connection, old: State) -> State:
    """Converts every entry, replaying from `old`, the campaign's first state.

    Returns the converted current state, which excludes entries that were undone.
    """
    last = db.execute("SELECT max(id) FROM old_journal").fetchone()[0]
    now = present = _converted(old, {})
    for entry in _entries(db, "ORDER BY id"):
        before, changes = now, list[Change]()
        if entry.status != "dropped":
            changes = [change for change in entry.changes if change.kind not in _CONVERTED]
            if _apply(old, entry, backwards=False):
                now = _converted(old, before)
                differing = (each for each in {**before, **now} if before.get(each) != now.get(each))
                changes += [change_between(*each, before.get(each), now.get(each)) for each in differing]
        present = now if entry.status == "done" else present
        names = _names(before) | _names(now)
        told = {part: [_with_ids(each, names) for each in getattr(entry, part)] for part in ("events", "withheld")}
        # Of those that were undone, the earliest was undone last.
        moved = 2 * last - entry.id + 1 if entry.status == "undone" else entry.id
        Journal(db).append(replace(entry, changes=changes, **told), moved)  # type: ignore[arg-type]
    return present


def _names(state: State) -> dict[str, str]:
    return {record["sheet"]["name"]: id for (kind, id), record in state.items() if kind == "character"}


def _with_ids(telling: Telling, names: dict[str, str]) -> Telling:
    """The telling with the ids of its characters, which are found by name in its text as format 1 stored none."""
    about = [names[name] for name in names_in(telling.text, names)]
    first = next(iter(about), None) if telling.check and "title" in telling.check else None
    rolled = any(telling.text.startswith(f"{name}, ") for name, id in names.items() if id == first)
    return replace(telling, about=tuple(about), roller=first if rolled else None)


def _converted(old: State, before: State) -> State:
    """A format 1 state in format 2. `before`, the previous converted state, says why anyone at 0 hp is out."""
    roster = old.get(("fight", "roster"), [])
    creatures = {label: record for (kind, label), record in old.items() if kind == "creature"}
    ids = {label: roster[int(label[1:])]["id"] if label[0] == "c" else label for label in creatures}
    in_fight = {ids[label]: record for label, record in creatures.items()}
    new: State = {}
    for (kind, id), record in old.items():
        if kind == "rules":
            new[kind, id] = [book | {"edited": _edited(book)} for book in record] if id == "books" else record
        if kind == "character":
            fighter, earlier = in_fight.get(id, {}), before.get((kind, id), {})
            down = (earlier.get("out") or "dead") if record["sheet"].get("hp") == 0 else None
            out, conditions = fighter.get("out") or down, _conditions(fighter, ids)
            new[kind, id] = record | {"out": out, "conditions": conditions, "standing_orders": {}}
    characters = {key(name) for name in _names(old)}
    for label, record in creatures.items():
        fighter = {name: record[name] for name in ("initiative", "turn_begun")}
        fighter["attackers"] = [ids[each] for each in record["attackers"]]
        if label[0] == "c":
            fighter["for_now"] = roster[int(label[1:])]["for_now"]
        else:
            fighter |= {name: record[name] for name in ("name", "hp", "max_hp", "out", "lurking", "seen", "opening")}
            fighter |= {
                "monster": record["monster"],
                "counts": record["values"],
                "conditions": _conditions(record, ids),
            }
            fighter["name"] += " 1" if key(record["name"]) in characters else ""
        new["fighter", ids[label]] = fighter
    if fight := old.get(("fight", "fight")):
        lists = {
            name: fight[name] and [ids[each] for each in fight[name]]
            for name in ("order", "waiting", "biding", "caught")
        }
        new["fight", "fight"] = fight | lists | {"party": [member["id"] for member in roster]}
    return new


def _edited(book: dict[str, Any]) -> str:
    """A book's `edited` value: "new" if it has no file and is not bundled, and so was written in the browser."""
    return "" if book["path"] or checksum(book["text"]) in _BUNDLED else "new"


def _conditions(creature: dict[str, Any], ids: dict[str, str]) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "source": ids.get(source),
            "counts": counts,
            "left": None,
            "secret": secret,
            "unseen_giver": None,
        }
        for name, source, counts, secret in creature.get("conditions", ())
    ]
