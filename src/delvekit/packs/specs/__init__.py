"""The shape of each table in a pack."""
