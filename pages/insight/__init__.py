"""The pages that show how well it all works."""
