"""Mazes in text, as a grid of tokens: finding the rows, splitting them, and telling what each token means."""
