"""“Your data”: downloading all that an account has, and deleting it."""
