"""What the referee and the players are shown."""
