"""Everything that needs Pillow: our own PNG, and finding the maze in any other picture."""
