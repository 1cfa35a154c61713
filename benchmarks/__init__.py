"""Measurements beside their targets. Each topic is a module with `rows()`."""
