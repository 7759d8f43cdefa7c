"""Who is coming to a game, and the calendar feed."""
