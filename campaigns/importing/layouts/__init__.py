"""From tabs of any shape to one table that has a row for each character."""
