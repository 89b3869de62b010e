"""Asks a language model to choose among the bot's own answers. It never writes any of their text.

A shell gets a `Request` from `requests.request_for`, has it answered, and hands the resulting
choice to `decide` as one of the facts. Nothing imports this package while `reader_url` is unset.
"""
