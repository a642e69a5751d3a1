"""Count matrices, and their words."""
