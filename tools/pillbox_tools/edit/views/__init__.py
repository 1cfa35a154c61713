"""The editor's window and what stands in it."""
