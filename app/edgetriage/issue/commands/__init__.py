"""Slash-commands: parse, authorise, act, respond. The service and the Action share all of it."""
