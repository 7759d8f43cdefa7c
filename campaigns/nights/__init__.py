"""Game nights: the schedule, the door, sign-in lists and the night's XP."""
