"""The map: the catalog as land, and candidates placed on it."""
