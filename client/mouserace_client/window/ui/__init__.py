"""A small interface kit: each frame, a screen says what is where, and what each control does."""
