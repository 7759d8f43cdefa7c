"""Every page names some twenty static files, and the tests draw thousands of pages."""

from functools import cache

from django.contrib.staticfiles.storage import StaticFilesStorage


class CachedUrlStorage(StaticFilesStorage):
    def __init__(self):
        super().__init__()
        self.url = cache(self.url)
