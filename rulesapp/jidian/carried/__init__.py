"""A character that is taken as it stands, and the cheapest way that it could have got there."""
