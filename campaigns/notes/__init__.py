"""Staff's notes about plots, characters and games."""
