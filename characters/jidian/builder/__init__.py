"""Ji Dian Station's builder."""
