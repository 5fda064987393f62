"""Findings to send back: as HTML, CSV, SARIF, or changes and comments in Word."""
