"""Checks trees and proofs. Shares no code with the search, not even the feedback rule."""
