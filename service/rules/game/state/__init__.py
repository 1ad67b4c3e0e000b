"""The whole truth of a game, how a command changes it, and the fog that makes views of it."""
