"""Awarding XP from a sign-in list, once `campaigns.tables` has read its file.

`guessing` and `weighing` say what each column means. `lines` turns the rows into a line for each
person, `directory` finds their character, and `tally` adds up the XP. Start from `tally`.
"""
