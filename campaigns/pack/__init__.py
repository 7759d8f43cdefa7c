"""The game pack: a sign-in list, everyone's sheet and news, and a crib for staff, as PDFs."""
