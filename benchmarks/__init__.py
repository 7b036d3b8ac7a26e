"""Measurements of the product. Each prints the figures in docs/benchmarks.md."""
