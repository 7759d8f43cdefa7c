"""The desk, where staff approve and answer, and their page for one character."""
