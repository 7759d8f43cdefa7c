"""A campaign changing its rules: proposed, previewed, confirmed and listed."""
