"""Finding, starting and staying linked to servers."""
