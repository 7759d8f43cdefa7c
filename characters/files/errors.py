from characters.files.validation import Unreadable

__all__ = ["Unreadable"]
