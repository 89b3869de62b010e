"""The ids of questions and notes. A prefix tells them from the ids of classes."""

_PREFIX = "ask:"


def question_id(name: str) -> str:
    """`name` is that of the class that asks, of a snippet, or of a question of the bot's own."""
    return f"{_PREFIX}{name}"


def question_name(subject: str) -> str:
    return subject.removeprefix(_PREFIX)


def is_question(subject: str) -> bool:
    """Whether a subject is a question or a note, as opposed to a class."""
    return subject.startswith(_PREFIX)
