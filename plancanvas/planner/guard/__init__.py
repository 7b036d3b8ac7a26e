"""What holds whichever model wrote a call: its schema, its links, the policy, and where each value came from."""
