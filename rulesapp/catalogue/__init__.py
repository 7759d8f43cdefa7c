"""The entries that a game offers, and the fixtures that they come from."""
