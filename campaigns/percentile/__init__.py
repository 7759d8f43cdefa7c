"""What a GM has in the percentile game alone."""
