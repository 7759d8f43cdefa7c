"""Staff pages for a campaign's homebrew, and its rules as a file."""
