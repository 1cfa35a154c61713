"""The parts of `pillbox run`."""
