"""Work that no request waits for: django-tasks, its queue in the database, and our worker."""
