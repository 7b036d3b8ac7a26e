"""Keeps boards and the log in SQL."""
