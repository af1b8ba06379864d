"""Advice during a game, and a grade after it."""
