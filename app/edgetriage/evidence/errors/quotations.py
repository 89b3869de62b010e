"""Finds errors that a reporter quotes in a title or sentence, or pastes with no mark of a tool."""

import re
from collections.abc import Iterator

from edgetriage.evidence.errors.forms import PART_OF_A_TRACE, FoundError, errors_in
from edgetriage.evidence.errors.measurements import is_measurement
from edgetriage.evidence.log_lines import split_prefix
from edgetriage.evidence.prose.dismissals import is_dismissed
from edgetriage.evidence.prose.intent import split_tags
from edgetriage.evidence.prose.wording import reads_like_an_error, starts_like_an_error
from edgetriage.evidence.source_code import is_code_with_a_string, is_source_code, is_statement
from edgetriage.evidence.values import LogLine
from edgetriage.evidence.vocabulary import Vocabulary
from edgetriage.report.regex import regex

_QUOTATION = regex(
    r"""(?<!`)(?P<ticks>`{1,3})(?P<code>[^`].*?)(?P=ticks)(?!`)
      | (?<![\w"=(\[])"(?P<quoted>[^"\s](?:[^"]|"[^"\s]+")*?)"(?!\w)""",
    re.VERBOSE,
)
# Words after which a quotation is a message, whatever it says.
_INTRODUCTION = regex(
    r"(?i)\b(?:errors?|exception|(?:fail|crash|abort|die|stop|end)\w* (?:with|in)|throws|raises)"
    r"(?: message| like| saying| is)?:? *$"
)
# What a tool's message has, and a person's sentence seldom does.
_TOOL_PUNCTUATION = regex(r"""'[^' ]+'|"[^" ]+"|\w::\w|\[\W*\d*\W*\]| -[lD]\w|\b0x\w""")
_IDENTIFIER = regex(r"\w_\w|[a-z][A-Z]|\w[./]\w\w|\w\(|\d")
_LONGEST_LINE = 2000
_LEAST_WORDS = 3
_LEAST_SIGNS_OF_A_TOOL = 2

Quotation = tuple[FoundError, LogLine]


def errors_in_sentence(sentence: str, vocabulary: Vocabulary) -> Iterator[Quotation]:
    """Yield the errors in a sentence's code spans and quotation marks, or else one that ends it."""
    sentence = sentence[:_LONGEST_LINE]
    found = False
    for quotation in _QUOTATION.finditer(sentence):
        before, after = sentence[: quotation.start()], sentence[quotation.end() :]
        text = (quotation["code"] or quotation["quoted"]).strip()
        log = split_prefix(text, vocabulary.log_prefixes)
        error = _marked(text, log, vocabulary)
        introduced = _INTRODUCTION.search(before[-40:]) is not None
        if not error and _could_be_a_message(log) and (introduced or reads_like_an_error(text)):
            error = FoundError("message", log.message)
        found |= error is not None
        if error and not is_dismissed(f"{before}`", f"`{after}"):
            yield error, log
    if not found:
        yield from _error_that_ends(sentence, vocabulary)


def error_in_whole_title(title: str, vocabulary: Vocabulary) -> Quotation | None:
    """Return the error if the title, with or without its tags, is a message."""
    for text in (title.strip(), split_tags(title.strip())[1]):
        log = split_prefix(text, vocabulary.log_prefixes)
        if not text.endswith(("`", '"')) and (error := _marked(text, log, vocabulary)):
            return error, log
    is_message = reads_like_an_error(log.message) and _TOOL_PUNCTUATION.search(log.message)
    quotes = any(errors_in_sentence(title, vocabulary))
    return (FoundError("message", log.message), log) if is_message and not quotes else None


def unmarked_error(line: str, previous: str, is_pasted: bool, log: LogLine) -> FoundError | None:
    """Judge a line by its wording. Outside a code block it must also look like a tool's."""
    message = log.message
    if not (_could_be_a_message(log) and reads_like_an_error(message)):
        return None
    if is_source_code("", line, previous, message):
        return None
    signs = (
        previous.rstrip().endswith(":") and not message.endswith(":"),
        starts_like_an_error(message),
        _TOOL_PUNCTUATION.search(message) or (": " in message and _IDENTIFIER.search(message)),
    )
    looks_printed = sum(map(bool, signs)) >= _LEAST_SIGNS_OF_A_TOOL
    return FoundError("message", message) if is_pasted or looks_printed else None


def _marked(text: str, log: LogLine, vocabulary: Vocabulary) -> FoundError | None:
    """Recognise a quotation by its form. An exception's bare name is only talk about it."""
    error = next(errors_in(text, log, "", vocabulary), None)
    if error is None or " " not in error.text or is_source_code("", text, matched=text):
        return None
    return None if is_code_with_a_string(text) else error


def _error_that_ends(sentence: str, vocabulary: Vocabulary) -> Iterator[Quotation]:
    """Yield the error in "I get ValueError: bad size", or in "It says: error: no such file"."""
    colon = sentence.find(": ")
    for start in (colon + 2, 0) if colon > 0 else ():
        log = split_prefix(sentence[start:], vocabulary.log_prefixes)
        error = _marked(sentence[start:], log, vocabulary)
        # From the sentence's start, only what lies inside it can be a message.
        if error and (start or error.kind in ("exception", "runtime")):
            before = sentence[: max(0, sentence.find(error.text))]
            text, _, after = error.text.partition(". I ")
            if not is_dismissed(before, after):
                yield FoundError(error.kind, text), LogLine(text, file=log.file)
            return


def _could_be_a_message(log: LogLine) -> bool:
    message = log.message
    return (
        len(message.split(maxsplit=_LEAST_WORDS)) >= _LEAST_WORDS
        and log.level in (None, "E", "F")
        and not is_statement(message)
        and not is_measurement(message)
        and not PART_OF_A_TRACE.search(message)
    )
