"""A campaign's roster and XP as spreadsheets, and all of its records as data."""
