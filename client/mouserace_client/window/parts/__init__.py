"""Pieces that several screens and dialogs draw."""
