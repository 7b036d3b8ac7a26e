"""Calls tools for real: over HTTP, through MCP, and at the travel catalog's public services."""
