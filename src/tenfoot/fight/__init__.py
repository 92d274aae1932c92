"""The round, damage, conditions and abilities."""
