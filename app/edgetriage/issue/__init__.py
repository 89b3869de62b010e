"""Decides what to do about one issue. Nothing here runs SQL or writes to GitHub."""
