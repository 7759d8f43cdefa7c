"""Money and kit in a campaign: payments, fines and income."""
