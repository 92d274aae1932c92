"""Rulebooks, from their text to compiled rules. Nothing here changes a world."""
