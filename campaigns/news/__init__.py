"""What is new for one player, on their home page and by mail."""
