"""The percentile game in plain words, for people to read."""
