"""Queues, claims, runs and retries jobs."""
