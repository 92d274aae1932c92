"""Ten times the rooms should take at most twelve times as long to read, and to export."""

import json
from functools import partial

from measuring import finish, report, seconds

from tenfoot.readers.adventures.own_export import export_adventure
from tenfoot.readers.adventures.reader import read_adventure
from tenfoot.readers.adventures.written_keys import Source
from tenfoot.rulebook.loading import load_game

CONTENTS = [
    "Four goblins (hp 4, 3, 3, 1) dice for {} sp.",
    "2 silt crawlers (AC 5 [14], HD 2, hp {}, Att 1 × bite (1d6), ML 8) lie under the mud.",
    "A needle guards a ring ({} gp): save vs poison or die.",
    "Dust lies thick on {} shelves.",
]


def key(rooms: int) -> str:
    return "".join(
        f"## {room}. Cell\n\n{CONTENTS[room % 4].format(room)} A stuck door leads north to {room % rooms + 1}.\n\n"
        for room in range(1, rooms + 1)
    )


def one_page_dungeon(rooms: int) -> str:
    places = range(0, 4 * rooms, 4)
    rects = [{"x": x + 1, "y": -1, "w": 3, "h": 3} for x in places]
    notes = [{"text": CONTENTS[0].format(x + 1), "ref": str(x), "pos": {"x": x + 2, "y": 0}} for x in places]
    return json.dumps({"rects": rects, "doors": [{"x": x, "y": 0, "type": 1} for x in places], "notes": notes})


def main() -> None:
    bestiary = load_game("bx").bestiary
    for what, write in {"a key": key, "a map": one_page_dungeon}.items():
        readings = [partial(read_adventure, [Source(write(rooms))], bestiary) for rooms in (100, 1000)]
        exports = [partial(export_adventure, read(), bestiary) for read in readings]
        for doing, rivals in {"Reading": readings, "Exporting": exports}.items():
            small, large = seconds(*rivals, runs=3)
            detail = f"{large:.2f} s to {small:.2f} s"
            report(f"{doing} {what} of ten times the rooms", large / small, at_most=12, detail=detail)
    finish()


if __name__ == "__main__":
    main()
