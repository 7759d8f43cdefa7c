"""What staff pages sort, filter and count by, stored so that they need not replay the cast."""
