"""Trains models on a team's catalog, usage and approved plans. Only `learning/` imports PyTorch."""
