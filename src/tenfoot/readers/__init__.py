"""Reads what referees paste."""
