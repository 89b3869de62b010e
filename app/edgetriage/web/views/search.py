"""Turns what was typed or pasted into conditions. A pasted line is read as a report is."""

import re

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
_NAME_IN_CODE = re.compile(r"[A-Za-z](?:_|::|\.)[A-Za-z]|\bSIG[A-Z]{3}")
_OWN_WORD = re.compile(r"(?<![<\w])[A-Za-z]{2}")


def errors_like(words: str, knowledge: Knowledge) -> Condition:
    line = mask_post(words)
    read = diagnose(Thread(body=f"```\n{line}\n```"), knowledge=knowledge).diagnosis.signatures
    general = {signature_of(line)[1], *(signature.text for signature in read)}
    # A number or a path alone becomes a placeholder, which nearly every error has.
    return with_text({words, *filter(_OWN_WORD.search, general)})


def issues_like(words: str) -> Condition:
    is_a_line = len(words.split()) >= _SHORTEST_LINE or _NAME_IN_CODE.search(words)
    return with_title(words) | with_line(mask_post(words)) if is_a_line else with_title(words)
