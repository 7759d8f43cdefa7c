"""Ji Dian Station in plain words, for people to read."""
