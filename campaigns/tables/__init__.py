"""Reading a spreadsheet that people bring, and agreeing with them on what its columns mean.

`reading` turns a file into tabs, `table` finds a tab's columns, and `mapping` gives them meanings.
Each feature that reads spreadsheets supplies a `mapping.Purpose`.
"""
