"""Builds a release index from a git clone. Nothing here is imported to diagnose."""
