"""The command line, the window and the link to a server."""
