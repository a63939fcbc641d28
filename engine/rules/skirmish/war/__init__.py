"""A war: a few battles in a row, with the same armies."""
