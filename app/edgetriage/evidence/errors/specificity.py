"""Tells an error that points at one cause from one that many unrelated failures share."""

import re

from edgetriage.evidence.patterns import matches
from edgetriage.evidence.vocabulary import Vocabulary
from edgetriage.report.regex import regex

# Lines that only repeat that a step failed. The cause is on another line.
_SUMMARY = regex(
    r"""error:\ (?:subprocess-exited|command\ '|linker\ command\ failed|metadata-generation)
      | ERROR:\ (?:Failed\ building|Could\ not\ build\ wheels|Failed\ to\ build\ installable)
      | ld:\ symbol\(s\)\ not\ found | ld\ returned\ \S
      | ^make(?:\[\S+\])?:\ \*\*\*\ \[ | ^ninja:\ build\ stopped | ^FAILED:\
      | ^npm\ \S+\ (?:code|A\ comp)
      | ^FAILURE:\ Build | ^BUILD\ FAILED | ^Command\ \w+\ failed\ with\ a\ nonzero
      | ^×\ (?:.*did\ not\ run\ successfully|No\ solution\ found|Failed\ to\ build|Encountered)
      | ^(?:Configuring\ incomplete|compilation\ terminated|\S+\ errors?\ generated)""",  # noqa: RUF001
    re.VERBOSE,
)
# Errors that name a step or a common slip, but nothing of the cause.
_COMMONPLACE = regex(
    r"""Execution\ failed\ for\ task | Could\ not\ determine\ the\ dependencies
      | Could\ not\ resolve\ all
      | Could\ not\ resolve\ package\ dependencies$
      | A\ problem\ occurred\ (?:evaluating|configuring)
      | CalledProcessError | returned\ non-zero\ exit\ status | ResolutionImpossible
      | (?:signal\ \d+\ \(SIG\w+\)|fault)\ in\ [^\s(]+$  # A library without a function.
      | 'NoneType'\ object\ is\ not | values\ to\ unpack | maximum\ recursion\ depth""",
    re.VERBOSE,
)
_NO_CONTENT = regex(
    r"""<\w+> | \b0x\w+ | \b(?:SIG|EXC_|KERN_)[A-Z_]+\b | \bstd::\w+(?:::\w+)*
      | (?<![\w.$])[\w.$:]{0,120}(?:Error|Exception)\b  # An exception's class, with its package.
      | \bErrno\b""",
    re.VERBOSE,
)
_WORD = regex(r"[^\W\d]\w*(?:(?:::|\.)\w+)*")
_NAME_IN_CODE = regex(r"\w_\w|::|\.|[a-z][A-Z]|[A-Za-z]\d")
_QUOTED_NAME = regex(r"""['"`]([^\W\d][\w.-]{2,})['"`]""")
# Words that any failure may be reported with.
_STOCK_WORDS = frozenset(
    """a an the of to in on at for from with by due after while when during and or but is are was
    were be been has have it this that not no could can cannot unable did does t error errors err
    exception fail fails failed failure fatal abort aborted trap bpt trace killed crash crashed
    terminate terminated terminating called throwing instance uncaught type what signal segmentation
    fault bus illegal hardware instruction floating point core dumped status code exit return
    returned result ok success unknown unexpected internal invalid argument arguments state occurred
    check assert assertion false true none null python process command build run running execute
    executing execution load loading load_method method forward model module program inference
    file directory such found open permission denied out memory list tuple index range see logs log
    details above more please operation supported implemented""".split()  # noqa: SIM905
)
_LEAST_OTHER_WORDS = 2


def is_summary(text: str) -> bool:
    return _SUMMARY.search(text) is not None


def is_specific(text: str, vocabulary: Vocabulary) -> bool:
    """Whether a signature's text says enough that two reports which share it are likely related.

    Without its codes, exception classes and stock words, it must still have a name from the code
    or a couple of words.
    """
    if is_summary(text) or _COMMONPLACE.search(text) or matches(vocabulary.generic_errors, text):
        return False
    content = _NO_CONTENT.sub(" ", text)
    words = {word for word in _WORD.findall(content) if word.lower() not in _STOCK_WORDS}
    return (
        len(words) >= _LEAST_OTHER_WORDS
        or any(map(_NAME_IN_CODE.search, words))
        or not words.isdisjoint(_QUOTED_NAME.findall(content))
    )
