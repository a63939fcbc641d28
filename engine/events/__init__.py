"""The facts that a journal stores, with one file for each game, and the ways of folding them."""
