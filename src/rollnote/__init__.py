"""A Discord bot for play-by-post tabletop games."""
