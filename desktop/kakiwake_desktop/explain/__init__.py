"""What tells the writer why: the hover card and the dictionary pane."""
