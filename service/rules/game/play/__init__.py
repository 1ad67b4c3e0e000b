"""The rules that carry out commands, each on a draft of the game."""
