"""The percentile game's forms and views."""
