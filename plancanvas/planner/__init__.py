"""Turns goals and instructions into candidates and proposals."""
