"""The browser as one more board. The web export puts these in place of the console's own."""
