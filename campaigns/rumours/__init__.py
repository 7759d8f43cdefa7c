"""Rumours and announcements from staff."""
