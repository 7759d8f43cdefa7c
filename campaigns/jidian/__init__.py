"""What staff have in Ji Dian Station alone."""
