"""Starting, finishing, copying and archiving a character."""
