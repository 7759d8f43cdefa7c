"""Judging a history that comes from a file or from other rules."""
