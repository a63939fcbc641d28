"""A game master's screen, secret rolls and whispers."""
