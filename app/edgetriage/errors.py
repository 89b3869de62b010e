"""The two kinds of error that a user is told about. Anything else is our bug."""


class InputError(Exception):
    """Bad input or usage. The message is one line that names the cause. Exit status 2."""


class ExternalError(Exception):
    """GitHub, the database or another outside part failed. Exit status 1."""
