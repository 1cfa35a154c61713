"""Strict models of the parts on the board, shared by both cores."""
