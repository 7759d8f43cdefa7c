"""What each attribute stands for."""

ATTRIBUTE_SUMMARIES = {
    "Might": "Muscle and bulk. Sets your Hits and how hard you strike.",
    "Agility": "Deft hands and quick feet. Behind every defense and nearly every weapon.",
    "Smarts": "Wits and learning. Behind most skills, and your free languages.",
    "Vigor": "Health and stamina. Resists damage and sets your Subdual.",
    "Resolve": "Strength of will. Resists your hitches and other people's charm.",
}
