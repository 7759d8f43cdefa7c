"""The percentile game's builder."""
