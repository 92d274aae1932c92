"""Monsters, and reading them from stat blocks."""
