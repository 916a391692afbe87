"""Maze files: `formats` opens and saves them, and each format has a module of its own."""
