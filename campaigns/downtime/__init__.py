"""What characters do between games, and the results that staff write."""
