"""The HTTP API: a thin host over `application/`."""
