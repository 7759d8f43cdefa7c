"""A character's history, and what can be done from it."""
