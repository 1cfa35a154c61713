"""One module for each `pillbox` command."""
