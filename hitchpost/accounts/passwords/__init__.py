"""Passwords: slowing guesses at one, and getting a new one from the host or from staff."""
