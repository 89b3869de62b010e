"""Handles one event inside GitHub Actions, from the thread alone."""
