"""The play screen: checks, and the game days that their xp goes by."""
