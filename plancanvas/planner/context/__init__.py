"""The profile and the environment."""
