"""Builds a trip from offers, with a solver. It needs no language model."""
