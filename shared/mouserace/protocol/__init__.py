"""What travels between client and server. docs/protocol.md describes it for other languages."""
