"""Measures retrieval, and audits catalogs."""
