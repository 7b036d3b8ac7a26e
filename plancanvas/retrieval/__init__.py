"""Finds the tools that a text calls for."""
