"""The staff team's log, and its links for locked-out players."""
