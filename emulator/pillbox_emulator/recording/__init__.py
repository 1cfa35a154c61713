"""Pictures and sound taken from a running console: PNG, GIF and WAV."""
