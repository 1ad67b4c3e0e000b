"""Who is calling: keys, guests and tokens."""
