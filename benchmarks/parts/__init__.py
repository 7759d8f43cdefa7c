"""Each module's `run` measures one thing, and yields its rows."""
