"""A plan as it is written to a file, with its brief, its context and its runs."""
