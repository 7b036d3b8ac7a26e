"""Hands a plan over in other formats."""
