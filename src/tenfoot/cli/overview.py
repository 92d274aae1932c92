"""The list of commands in `tenfoot --help`, grouped by what a referee is doing."""

from typing import Any

from typer.core import TyperGroup

GROUPS = {
    "Start playing": ("serve", "new", "character"),
    "Roll dice": ("roll", "check", "odds", "table", "obstacle", "answer"),
    "Keep time and travel": ("status", "turn", "day", "travel", "march", "animal", "party"),
    "Explore a dungeon": ("adventure", "go", "room", "try", "door", "trap", "map"),
    "Meet monsters and fight": ("monster", "encounter", "fight", "cast", "forecast"),
    "Handle gear": ("use", "wield", "stow", "douse", "give", "drop", "buy", "sell"),
    "Hand out treasure and XP": ("treasure", "name", "award"),
    "Look back, or take something back": ("log", "note", "reveal", "undo", "redo", "recap"),
    "Write and print house rules": ("rules", "sheet"),
}


class GroupedCommands(TyperGroup):
    """Lists each command under its group's heading, with the first sentence of its own help."""

    # Typer keeps the types of its context and formatter private.
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, self.commands))
        for heading, names in GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(widest), self._summary(name)) for name in names])

    def _summary(self, name: str) -> str:
        # The formatter wraps a long line, so none need be cut short.
        return self.commands[name].get_short_help_str(limit=200)
