"""One class for each part, given its pins. Nothing starts on import."""
