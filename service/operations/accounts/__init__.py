"""Who is calling: keys, guests, players and tokens."""
