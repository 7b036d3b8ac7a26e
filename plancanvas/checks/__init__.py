"""What makes a plan valid, and its approval."""
