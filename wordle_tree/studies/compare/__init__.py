"""One-step policies, and how they compare with the optimal tree."""
