"""What the text of a cell says: labels, levels and traits, and what to ask when in doubt."""
