"""A stay in a room, with no window. The clock, the network and storage are handed in: see `ports`."""
