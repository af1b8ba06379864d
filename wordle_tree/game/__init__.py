"""Feedback, modes, word lists and the bundled games. Standard library only."""
