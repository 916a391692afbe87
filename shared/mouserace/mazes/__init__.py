"""The maze itself, and how one is generated and solved."""
