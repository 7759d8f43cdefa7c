"""Real servers, broken on purpose. Nothing acknowledged may be lost."""
