"""The staff team's log, its rule for their own characters, and links for locked-out players."""
