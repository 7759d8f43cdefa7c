"""Giving XP, and taking it back."""
