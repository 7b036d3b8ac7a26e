"""Who is at the page, which model answers them, and which programs act for them."""
