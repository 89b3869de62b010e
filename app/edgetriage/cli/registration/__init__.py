"""Registers the GitHub App, and stores what GitHub gives back."""
