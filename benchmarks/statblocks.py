"""Reading ten times as many stat blocks should take at most twelve times as long."""

import sys
import time
from itertools import cycle, islice, product

from tenfoot.readers.statblocks.reader import read_stat_blocks

SMALL, LARGE = 300, 3_000
MOST = 12
REPEATS = 5

LAYOUTS = [
    "{name}: AC 5 [14], HD 3+1* (14hp), Att 2 × claw (1d4), 1 × bite (1d8 + poison), THAC0 16 [+3], ML 9",
    "{name}\nNo. Enc.: 1d6\nArmor Class: 6\nHit Dice: 4\nAttacks: 3 (2 hooves, horn)\nDamage: 1-4/1-4/2-8",
    "{name} (3): Init +1; Atk spear +2 melee (1d8) or sling +1\nmissile fire (1d4); AC 13; HD 2d8; Act 1d20.",
    "## {name}\n\n| Armour Class | 7 [12] |\n|--|--|\n| Hit Dice | ½ (2hp) |\n| Attacks | 1 × bite (1d3) |",
]
PROSE = "It hunts by night, and has AC 3 while it is curled up. The young have 1 HD and do not fight."


def bestiary(size: int) -> str:
    names = ("".join(letters).title() + " Beast" for letters in product("bdgkmprst", "aeiou", repeat=3))
    blocks = (layout.format(name=name) for layout, name in zip(cycle(LAYOUTS), islice(names, size)))
    return "".join(f"{block}\n\n{PROSE}\n\n" for block in blocks)


def seconds_to_read(size: int, times: int) -> float:
    text = bestiary(size)
    started = time.process_time()
    for _ in range(times):
        if len(read_stat_blocks(text)) != size:
            sys.exit(f"The reader did not find all {size:,} blocks.")
    return (time.process_time() - started) / times


def main() -> None:
    # Both sizes are timed in turn, over spells of the same length, so that a busy machine slows them alike.
    rounds = [(seconds_to_read(SMALL, LARGE // SMALL), seconds_to_read(LARGE, 1)) for _ in range(REPEATS)]
    small, large = map(min, zip(*rounds, strict=True))
    print(f"{SMALL:,} blocks: {small:.3f} s. {LARGE:,} blocks: {large:.3f} s.")
    print(f"Ratio: {large / small:.1f} (at most {MOST}).")
    sys.exit(1 if large / small > MOST else 0)


if __name__ == "__main__":
    main()
