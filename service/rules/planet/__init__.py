"""Planets: the table, rolling on it, and the hazards that it gives."""
