"""What a character's entries add up to."""
