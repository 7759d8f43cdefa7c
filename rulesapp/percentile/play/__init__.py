"""Checks, training and the game day."""
