"""Random tables: reading them as people print them, and what they then are."""
