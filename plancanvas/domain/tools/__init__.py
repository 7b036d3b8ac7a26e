"""Tools, their arguments and their outputs."""
