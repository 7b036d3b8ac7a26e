"""The pages that say what plans are made of, and with which model."""
