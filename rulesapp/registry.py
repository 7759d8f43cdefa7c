"""The games, by the key that character files use. Each has a package in every layer."""

JI_DIAN = "ji-dian-station"
PERCENTILE = "percentile"

PACKAGES = {JI_DIAN: "jidian", PERCENTILE: "percentile"}
FIRST_GAME = JI_DIAN
