from characters.files.report import safe_line

__all__ = ["safe_line"]
