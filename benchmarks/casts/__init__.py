"""The characters, campaigns and files that are measured."""
