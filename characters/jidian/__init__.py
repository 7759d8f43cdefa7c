"""Ji Dian Station's builder, sheet and character file."""
