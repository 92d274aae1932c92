"""Rulebooks: loading, stacking, formulas, sheets, checks and their odds."""
