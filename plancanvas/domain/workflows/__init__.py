"""The values that are known only when a plan runs: inputs, loops, filters and pages."""
