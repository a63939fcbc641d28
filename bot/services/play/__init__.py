"""The one write path, and what follows a play."""
