"""A battle as a story."""
