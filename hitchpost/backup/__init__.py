"""A whole install in one file, which either database can take."""
