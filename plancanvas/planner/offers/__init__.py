"""Plans over offers: the model reads the goal into terms, and the solver keeps them."""
