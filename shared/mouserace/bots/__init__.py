"""Mice that steer themselves: the built-in levels, and a student's script."""
