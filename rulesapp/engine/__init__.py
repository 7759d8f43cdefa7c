"""What the engines of both games share. Nothing here uses Django."""
