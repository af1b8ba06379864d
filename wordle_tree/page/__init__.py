"""The page, the app and the cheat sheet."""
