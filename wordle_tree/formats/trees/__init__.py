"""The decision tree and the formats that it is saved in."""
