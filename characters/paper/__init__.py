"""A character's PDFs. Their layout is in templates/paper."""
