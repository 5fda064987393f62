"""Small parts that any layer above may use."""
