"""Reading what people save, type and paste, and making a game of it."""
