"""The games and their helpers. None of them imports another."""
