"""Slips of the fingers that are almost certainly wrong, found by rules and with no model."""
