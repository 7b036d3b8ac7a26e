"""A strong model writes the whole plan."""
