"""What is kept on disk: replays, records and the folders that hold them."""
