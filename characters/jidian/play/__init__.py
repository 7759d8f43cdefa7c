"""Ji Dian Station at the table: the play screen, and the marks made on it."""
