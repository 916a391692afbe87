"""A maze on screen, with its camera, marks and mice."""
