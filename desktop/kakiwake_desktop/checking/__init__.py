"""Checking in the background: the model's life, feeding it a text's jobs, and set-up."""
