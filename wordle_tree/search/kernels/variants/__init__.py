"""Kernels for the other games, for heuristic scores and for openings of two words."""
