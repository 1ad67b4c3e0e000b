"""What a planet does to a game."""
