"""The play screen, as far as it is the same in every game."""
