"""Gives an error a signature that is the same in every report."""

import hashlib

from edgetriage.report.regex import regex

# Raise this when a change gives old errors new fingerprints.
FINGERPRINT_VERSION = 1

# What differs between two runs with the same error. These define the fingerprints.
_VARYING_PARTS = [
    (regex(pattern), replacement)
    for pattern, replacement in (
        (r"\b\w++://\S+", "<url>"),
        (r"(?<![\w>])(?:[A-Za-z]:[\\/]|~?/|\.{1,2}/)[^\s'\"`,:;()\[\]]+", "<path>"),
        (r"(?<![\w<])[\w.-]+(?:[\\/][\w.-]+)+\.\w{1,5}\b|\b[\w.-]+\.pt[edh]?\b", "<path>"),
        (r"(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d(?:\.\d+)?", "<time>"),
        (r"0x:", "0x"),
        (r"\b0x[0-9a-fA-F]{5,}\b|(?<=@)[0-9a-f]{5,}\b|\b(?=[a-f]*\d)[0-9a-f]{12,}\b", "<address>"),
        # A number after one of these words is a status code, and is kept.
        (
            r"(?=\d)(?<![\w.])(?<!\b[Ee]rror )(?<!\b[Ee]rror: )(?<!code )(?<!code: )(?<!ode=)"
            r"(?<!status )(?<!signal )(?<!Errno )(?<!code=-)"
            r"(?!0x)\d+(?:\.\d+)*(?:[KMG]?B|[kmn]?s)?\b",
            "<n>",
        ),
        (r"(?<=_default)_\d+|-(?=<n>)", ""),
        (r"<n>(?:, ?<n>)+,?", "<n>"),
        (r"\s+", " "),
    )
]
_LONGEST = 240


def signature_of(message: str) -> tuple[str, str]:
    """Return the fingerprint and text of a message without addresses, paths, times and sizes."""
    text = message[: 4 * _LONGEST]
    for pattern, replacement in _VARYING_PARTS:
        text = pattern.sub(replacement, text)
    text = text.strip(" .:`")[:_LONGEST]
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
    return f"v{FINGERPRINT_VERSION}-{digest[:16]}", text
