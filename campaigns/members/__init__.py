"""Who is in a campaign, and how their characters come and go."""
