"""Writes the guest page's generated files from the Python: `python -m scripts.page`."""
