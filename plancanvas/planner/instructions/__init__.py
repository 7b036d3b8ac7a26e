"""A small model reads an instruction as typed changes, and code carries those out."""
