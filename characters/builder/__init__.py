"""The builder, as far as it is the same in every game."""
