"""Offers, places and times, and what a trip must keep to."""
