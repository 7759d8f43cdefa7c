"""Checking a campaign's own entries, and comparing one set of rules with another."""
