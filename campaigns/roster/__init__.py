"""Everyone on one page, and asking who has what."""
