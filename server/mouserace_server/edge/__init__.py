"""Sockets, timers and workers around the rooms."""
