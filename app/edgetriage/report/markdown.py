"""The one pattern for a Markdown code fence."""

import re

from edgetriage.report.regex import regex

FENCE = regex(
    r"""(?: [ \t]*(?=`) | [ ]{0,3} )    # deeply indented tildes are a traceback's underline
        (?P<marks> `{3,}+ | ~{3,}+(?!\^) )
        [ \t]*+ (?P<info> [^`]* ) $     # the language; empty on a closing fence""",
    re.VERBOSE,
)
