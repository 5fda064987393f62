"""The language server: a front end over `check` and `dictionary` for any editor."""
