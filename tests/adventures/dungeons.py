"""Small adventures, and a campaign to play them in."""

import json

from campaigns import fresh_campaign

import tenfoot

MINE = """# The Salt Mine

| d4 | Wandering monsters |
|---|---|
| 1-4 | 1d4 kobolds |

## 1. Adit

Goblin tracks in the salt. A passage runs north (2).

## 2. Winch house

3 goblins (hp 5, 3, 2) play dice for 37 sp. A locked door leads east to 4, and a ladder down to 3.

## 3. Sump

2 brine rats (AC 7 [12], HD 1, hp 4 each, Att 1 × bite (1d3), ML 6) nest here. A stuck secret door leads west to 5.

## 4. Pay office

The air is bad: save vs poison or take 1d6 damage. A chest holds 1,200 gp and a crown (800 gp).

## 5. Old face

2d4 skeletons still dig.
"""


def one_page_dungeon(rooms, *, secret_doors=(), west=0):
    """A row of rooms five squares across, as Watabou's generator exports them. Secret doors lead north from rooms."""
    rects = [{"x": west + 6 * at, "y": 0, "w": 5, "h": 5} for at in range(rooms)]
    doors = [{"x": west + 6 * at + 5, "y": 2, "dir": {"x": 1, "y": 0}, "type": 1} for at in range(rooms - 1)]
    notes = [{"ref": str(at + 1), "text": "Dust.", "pos": {"x": west + 6 * at + 2, "y": 2}} for at in range(rooms)]
    for room in secret_doors:
        doors.append({"x": west + 6 * room - 4, "y": -1, "dir": {"x": 0, "y": -1}, "type": 6})
        rects.append({"x": west + 6 * room - 5, "y": -4, "w": 3, "h": 3})
    rects += [{"x": door["x"], "y": door["y"], "w": 1, "h": 1} for door in doors]
    return json.dumps({"title": "The Row", "rects": rects, "doors": doors, "notes": notes})


class Delve:
    def __init__(self, campaign):
        self.campaign = campaign

    def do(self, command, **fields):
        return tenfoot.give(self.campaign, command, **({} if "dice" in fields else {"seed": 1}) | fields)

    def said(self, command, **fields):
        return " ".join(each.text for each in self.do(command, **fields).events)

    def room(self, room=None):
        return tenfoot.room(self.campaign, room)

    def treasure(self, room):
        return [each["words"] for each in self.room(room)["treasure"]]

    @property
    def at_hand(self):
        with self.campaign.look() as state:
            return list(state.world.at_hand)

    @property
    def monsters(self):
        with self.campaign.look() as state:
            return [(each.hp, each.max_hp) for each in state.world.fight.monsters]

    @property
    def hp(self):
        with self.campaign.look() as state:
            return {each.name: each.hp for each in state.party}


def delve(folder, adventure, rules="bx"):
    """Hild the fighter and Tam the thief, where no monsters wander."""
    game = Delve(fresh_campaign(folder / "delve.tenfoot", rules, settings={"wandering": 0}))
    skills = {"skills": "Pick Locks, Disarm Traps, Hear Noise"} if "dungeoneering" in rules else {}
    for name, kind in [("Hild", "fighter"), ("Tam", "thief")]:
        fields = {"name": name, "class": kind, "hp": 20, "gear": "thieves' tools, 9 rations"} | skills
        game.do("add-character", roll=True, fields=fields)
    if adventure:
        game.do("import-adventure", text=adventure)
    return game
