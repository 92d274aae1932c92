"""Tactics and statistics over many fights. No rule lives here."""
