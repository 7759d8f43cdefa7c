"""Long work that runs in the background, with its progress."""
