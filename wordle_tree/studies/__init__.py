"""Rankings, comparisons, backtests and the other games."""
