"""Matches evidence to known failures, ranks them and records why."""
