"""Writing as people already do: ordinary posts, and dialogue."""
