"""Provably optimal Wordle strategies, saved as decision trees."""

__version__ = "1.0.0"
