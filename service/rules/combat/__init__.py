"""Fire: the ruleset, its units, a shot and its odds."""
