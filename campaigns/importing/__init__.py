"""Moving a group's characters in from its own spreadsheet."""
