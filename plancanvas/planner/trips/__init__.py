"""Trips: a model reads the route, the party and the wishes, and code lays out the steps."""
