"""Reads past issues into the store. It queues no job, and writes nothing to GitHub."""
