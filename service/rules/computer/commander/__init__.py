"""The level that plans: a squad at a time, against the enemies that it imagines."""
