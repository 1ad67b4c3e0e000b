"""A Discord bot for Gravline. The service holds every game."""
