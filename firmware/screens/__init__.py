"""The firmware's own scenes, drawn with the SDK."""
