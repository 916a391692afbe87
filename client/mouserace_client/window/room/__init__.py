"""The window's stay in a room: its links, and the scene that follows the room's events."""
