"""All that differs between the chips. Each module offers the same names."""
