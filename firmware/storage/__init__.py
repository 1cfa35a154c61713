"""The card, and the saves and ROMs on it."""
