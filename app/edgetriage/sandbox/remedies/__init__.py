"""The remedies that a failure file can name. Each edits the script outside the sandbox."""
