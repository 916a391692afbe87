"""Students' scripts, each in a process of its own: watched, graded, or entered in a room."""
