"""Ranking first guesses, by proved cost or by a one-step score."""
