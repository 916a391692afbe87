"""Builds the portable folder for Windows, on any system: `python -m scripts.portable`."""
