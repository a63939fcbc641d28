"""The special rules, one to a file. Whatever is in this folder is a rule of the game."""
