"""Tools, plans, boards and the commands that change them."""
