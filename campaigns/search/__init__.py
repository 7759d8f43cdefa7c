"""One search of all that a member may read in a campaign."""
