"""Reading a spreadsheet that people bring, and agreeing with them on what its columns mean.

What a table is for is a `mapping.Purpose`, which each feature supplies.
"""
