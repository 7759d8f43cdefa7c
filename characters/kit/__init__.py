"""All that a character carries: ordinary things, and the game's weapons and armor."""
