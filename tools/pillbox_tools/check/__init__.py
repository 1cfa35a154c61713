"""`pillbox check`: plays a game on both cores, and says whether it is fit for the console."""
