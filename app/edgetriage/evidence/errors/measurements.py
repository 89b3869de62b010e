"""Tells an error that was measured, as in `Error: tensor(0.31)`, from one that happened."""

import re

from edgetriage.report.regex import regex

# A whole number is left out: after "Error:" it is a status code.
_MEASUREMENT = regex(
    r"""(?:(?!fail|fatal)[\w().\[\]/=-]{1,30}[:,]?\ ){0,5}    # "Step 3: max abs"
    (?:error|mismatch(?:ed)?)(?:\ \w+|\ ?\(\w+\))?\ ?[:=]\ *
    (?:(?:\w+\.)?(?:tensor|array|float\d*)\( | [\[(\ ]*[-+]?
       (?:\d*\.\d+(?:e[-+]?\d+)?|\d+\.?e[-+]?\d+|\d+\.(?=[\ \]])|\d+(?=%)|nan|inf)
       (?:%|\ ?\w{1,3}$|\ ?[,;(|\])`]|\ +[-+]?\d|\ +\w+(?:\ \w+)?\ ?[:=]|$))""",
    re.IGNORECASE | re.VERBOSE,
)


def is_measurement(message: str) -> bool:
    """Whether a line is a label and a quantity, which is what a script prints of its results."""
    return _MEASUREMENT.match(message) is not None
