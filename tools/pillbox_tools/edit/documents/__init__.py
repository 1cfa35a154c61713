"""A project's assets, and the changes that can be made to them. Nothing here needs a window."""
