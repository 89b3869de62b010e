"""Recognises the errors in a report, whether or not a failure file knows them."""
