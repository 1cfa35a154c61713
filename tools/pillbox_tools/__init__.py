"""The `pillbox` command and all that it does."""
