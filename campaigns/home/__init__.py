"""Founding a campaign, its first page and its settings."""
