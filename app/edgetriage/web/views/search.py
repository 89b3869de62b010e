"""Turns what was typed or pasted into conditions. A pasted line is read as a report is."""

import re
from dataclasses import dataclass
from functools import cached_property

from edgetriage.diagnosis.values import Diagnosis
from edgetriage.evidence.errors.crashes import function_in
from edgetriage.evidence.log_lines import split_prefix
from edgetriage.evidence.signatures import signature_of
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.masking import mask_post
from edgetriage.report.thread import Thread
from edgetriage.store.queries.issues import with_line, with_title
from edgetriage.store.queries.scope import Condition
from edgetriage.store.queries.signatures import with_text

# With fewer words it is a search for a title, and not a line of a log.
_SHORTEST_LINE = 4
# A symbol, a library or a signal, which is seldom in a title.
_NAME_IN_CODE = re.compile(r"\w(?:_|::)\w|[A-Za-z]\.[A-Za-z]|[A-Za-z][A-Z][a-z]|\bSIG[A-Z]{3}")
_OWN_WORD = re.compile(r"(?<![<\w])[A-Za-z]{2}")
# What differs between two machines that print the same frame: folders, and the numbers.
_FOLDERS = re.compile(r"""[^\s"'(]*[/\\]""")
_NAME = re.compile(r"(?<!\w)[A-Za-z_]\w*(?:(?:::|\.)[A-Za-z_]\w*)*")
_HEXADECIMAL = re.compile(r"[0-9a-f]{6,}")


@dataclass(frozen=True)
class Search:
    words: str
    knowledge: Knowledge

    def errors(self) -> Condition:
        general = {signature_of(self._line)[1], *(one.text for one in self._read.signatures)}
        # A number or a path alone becomes a placeholder, which nearly every error has.
        return with_text({self.words, *filter(_OWN_WORD.search, {*general, self._function})})

    def issues(self) -> Condition:
        if len(self.words.split()) < _SHORTEST_LINE and not _NAME_IN_CODE.search(self.words):
            return with_title(self.words)
        return with_title(self.words) | with_line(self._function or self._names or self._line)

    def class_ids(self) -> list[str]:
        """The classes that the line shows or may show, then those named with all of the words."""
        wanted, read = self.words.casefold().split(), self._read
        named = (
            failure.id
            for failure in self.knowledge.failures.values()
            if all(word in f"{failure.id} {failure.title}".casefold() for word in wanted)
        )
        shown = [one.id for one in read.counted]
        shown += [question.id for question in read.questions]
        found = dict.fromkeys([*shown, *read.candidates, *named]) if wanted else {}
        return [class_id for class_id in found if class_id in self.knowledge.failures]

    @cached_property
    def _line(self) -> str:
        return mask_post(self.words)

    @cached_property
    def _read(self) -> Diagnosis:
        return diagnose(Thread(body=f"```\n{self._line}\n```"), knowledge=self.knowledge).diagnosis

    @cached_property
    def _message(self) -> str:
        return split_prefix(self._line, self.knowledge.vocabulary.log_prefixes).message

    @cached_property
    def _function(self) -> str:
        """A native frame's function, which is all that two tools print alike."""
        function = function_in(self._message)
        return function if _NAME_IN_CODE.search(function) else ""

    @cached_property
    def _names(self) -> str:
        """A line with a name from the code, without what differs from one run to the next."""
        names = _NAME.findall(_FOLDERS.sub("", self._message))
        kept = " ".join(name for name in names if not _HEXADECIMAL.fullmatch(name))
        return kept if _NAME_IN_CODE.search(kept) and len(self._message.split()) > 1 else ""
