"""Charts of the cast, for writing plot."""
