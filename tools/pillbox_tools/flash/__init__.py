"""Works on a real console from the PC: its firmware, and the games and saves on its card."""
