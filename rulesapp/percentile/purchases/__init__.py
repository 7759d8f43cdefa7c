"""Changing a character, in creation and afterwards."""
