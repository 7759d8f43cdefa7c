"""The Ji Dian Station engine: plain Python, with no Django, no clock and no dice of its own."""
