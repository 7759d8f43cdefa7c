"""The sheet on the screen."""
