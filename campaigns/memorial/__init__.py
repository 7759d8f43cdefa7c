"""The end of a character."""
