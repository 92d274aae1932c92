"""Reads pasted stat blocks, in any old-school dialect.

`tidying` gives the text one layout, and `transposing` puts each label of a table before its value. `fields`
finds runs of `labels` and values, and `passages` keeps the runs that are stat blocks. `names` looks around
each for its name and prose, `columns` parts the monsters that share one, and `assembly` hands each value to
the grammar for its kind.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tenfoot.readers.statblocks.printing import print_stat_block

if TYPE_CHECKING:
    from tenfoot.readers.statblocks.reader import read_stat_blocks

__all__ = ["print_stat_block", "read_stat_blocks"]


def __getattr__(name: str) -> object:
    """The reader is loaded when it is first used, as it has many patterns to compile."""
    if name != "read_stat_blocks":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.reader").read_stat_blocks
