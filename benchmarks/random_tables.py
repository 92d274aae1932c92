"""Ten times the rows or the tables should take at most twelve times as long to import, and no longer to roll."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measuring import finish, report, seconds

import tenfoot
from tenfoot.campaign.campaign import Campaign

# What two runs of the very same roll can differ by.
NOISE = 1.15


def page(tables: int, rows: int) -> str:
    lines = "".join(f"| {row} | 1d6 *pilgrims* of the {row}th shrine |\n" for row in range(1, rows + 1))
    return "".join(f"## Road {number}\n\n| d{rows} | Meet |\n|---|---|\n{lines}\n" for number in range(tables))


def importing(folder: Path, text: str, made: list[Campaign]) -> Callable[[], object]:
    fresh = [tenfoot.new_campaign(Path(tempfile.mkdtemp(dir=folder)) / "a.tenfoot", "classic") for _ in range(5)]
    made.append(fresh[0])
    return lambda: tenfoot.give(fresh.pop(), "import-tables", text=text)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for what, sizes in {"rows": [(1, 1000), (1, 10_000)], "tables": [(100, 20), (1000, 20)]}.items():
            made: list[Campaign] = []
            small, large = seconds(*(importing(Path(folder), page(*size), made) for size in sizes), runs=5)
            report(
                f"Importing ten times the {what}", large / small, at_most=12, detail=f"{large:.2f} s to {small:.2f} s"
            )
            small, large = seconds(
                *(partial(tenfoot.give, each, "roll-table", table="Road 0") for each in made), runs=200
            )
            detail = f"{large * 1000:.1f} ms to {small * 1000:.1f} ms"
            report(f"Rolling among ten times the {what}", large / small, at_most=NOISE, detail=detail)
    finish()


if __name__ == "__main__":
    main()
