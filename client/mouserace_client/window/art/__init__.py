"""The pictures, drawn at the size at which they are shown."""
