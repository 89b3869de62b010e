"""The changes that a failure file can name. They are made here, outside the sandbox, as text."""
