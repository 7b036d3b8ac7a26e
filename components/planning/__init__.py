"""The parts of the pages that start and show a board."""
