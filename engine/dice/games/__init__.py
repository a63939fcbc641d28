"""Other games' rolls, by name. Each verdict is in our own words."""
