"""The job that makes our comments match an issue's thread."""
