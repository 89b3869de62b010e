"""The `--format` of commands that print for a person or for a program."""

from enum import StrEnum


class Format(StrEnum):
    text = "text"
    json = "json"
