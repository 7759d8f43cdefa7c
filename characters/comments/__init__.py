"""What a player and staff say to each other."""
