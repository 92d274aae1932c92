"""Which files in a folder are campaigns."""

from pathlib import Path

SUFFIX = ".tenfoot"


def campaigns_in(folder: Path) -> dict[str, Path]:
    """By name, without the ._ files that macOS leaves on other disks."""
    paths = sorted(folder.glob(f"*{SUFFIX}"))
    return {path.stem: path for path in paths if path.is_file() and not path.name.startswith("._")}
