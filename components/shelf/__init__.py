"""The parts of the Catalog and Offers pages."""
