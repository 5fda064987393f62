"""The command line. Its command names are here so that the editor starts without loading it."""

COMMANDS = ("setup", "check", "lookup", "dictionary", "align", "evaluate", "fit", "doctor")
