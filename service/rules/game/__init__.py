"""Hex games. `rules.HexGame` is the way in."""
