"""One scanner for each markup: where in a text the prose is, and what the rest is."""
