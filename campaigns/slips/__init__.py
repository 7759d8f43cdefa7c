"""Slips that hand characters over to their players."""
