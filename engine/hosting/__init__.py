"""Running a table, whichever games it is playing."""
