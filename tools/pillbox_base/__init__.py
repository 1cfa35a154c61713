"""What the emulator and the tools both need: errors, files, boards, and the code for /flash."""
