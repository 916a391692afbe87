"""A player with no socket or window: the mirror of the room, prediction and steering."""
