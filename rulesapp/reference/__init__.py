"""A rulebook in plain words, for people to read."""
