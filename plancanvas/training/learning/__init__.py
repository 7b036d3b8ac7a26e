"""The parts of training that need the `train` extra."""
