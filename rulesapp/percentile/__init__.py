"""The percentile game's engine: plain Python, with the dice and the game day passed in."""
