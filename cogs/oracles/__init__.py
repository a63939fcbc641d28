"""Random tables, sparks and callbacks."""
