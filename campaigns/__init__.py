"""A group at play: its members, review desk, roster, awards and game nights."""
