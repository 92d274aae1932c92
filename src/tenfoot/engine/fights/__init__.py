"""Fights: who joins, whose turn it is, and attacks."""
