"""Asks the reader on a queue of its own, so that a slow model holds up no issue's job."""
