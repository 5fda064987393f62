"""The shipped table: senses to categories, from the dictionaries themselves."""
