"""What the window keeps in the home folder: preferences, seat tickets and drafts."""
