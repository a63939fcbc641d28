"""The joining of the two games: a scene goes onto the map, and comes back."""
