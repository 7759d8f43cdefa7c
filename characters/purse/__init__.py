"""A character's money: its ledger, and what keeps that honest when the character changes."""
