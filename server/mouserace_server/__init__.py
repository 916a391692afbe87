"""The server: rooms, and the sockets and timers around them."""
