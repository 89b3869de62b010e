"""Renders, quotes and marks the text of our comments. It decides nothing."""
