"""Matching what people type, and wording what they read."""
