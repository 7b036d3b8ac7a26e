"""The policy language, and its verdict on a step."""
