"""The pages, and the state that they share."""
