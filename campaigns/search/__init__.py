"""One search over all that a member may read in a campaign."""
