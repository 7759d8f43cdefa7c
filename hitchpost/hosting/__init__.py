"""What an install needs from its machine."""
