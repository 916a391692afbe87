"""Mazes, rules and messages that the server and its clients share."""
