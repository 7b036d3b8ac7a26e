"""A large model writes the whole plan."""
