"""JSON values, their schemas, and how they are said in words."""
