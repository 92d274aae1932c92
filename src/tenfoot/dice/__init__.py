"""Dice notation, where faces come from, and exact distributions."""
