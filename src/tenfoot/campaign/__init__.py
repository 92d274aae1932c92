"""Commands, the journal, undo, and what the referee and the players may see."""
