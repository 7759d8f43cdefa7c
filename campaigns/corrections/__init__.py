"""Exceptions, refunds and rebuilds."""
