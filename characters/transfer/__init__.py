"""Characters leaving the site as files, and arriving from them."""
