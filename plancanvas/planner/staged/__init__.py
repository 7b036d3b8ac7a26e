"""A small model answers narrow, typed questions about a goal or an instruction."""
