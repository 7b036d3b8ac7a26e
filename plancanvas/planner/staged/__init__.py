"""A small model answers narrow, typed questions about a goal: which tools it needs, and with which values."""
