"""A board, and the commands and proposals that change it."""
