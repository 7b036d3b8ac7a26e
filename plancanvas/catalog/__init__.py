"""Reads catalogs of tools."""
