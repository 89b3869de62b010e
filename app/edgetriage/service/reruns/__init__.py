"""Queues re-runs of reporters' scripts, runs them, and reads their results."""
