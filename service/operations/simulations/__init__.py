"""Simulations: planning one, playing its batches, and serving it to its key."""
