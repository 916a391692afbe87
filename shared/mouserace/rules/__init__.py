"""The rules of a race, which the server, prediction and replays all follow."""
