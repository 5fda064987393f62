"""Checking in the background: what to check next, the worker thread and set-up."""
