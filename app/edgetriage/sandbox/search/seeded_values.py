"""Chooses how a minimal script makes a tensor's values. Each project spells the choice itself."""

import math
from typing import Literal

from edgetriage.sandbox.events import Spread

Distribution = Literal["exact", "quantiles", "integers", "standard", "uniform", "normal"]


def distribution_for(tensor: Spread, likeness: int, *, is_float: bool) -> Distribution:
    """Standard values for likeness 0, ones of the same range for 1, and the tensor's own for 2."""
    if math.prod(tensor.shape) == len(tensor.values) and (likeness == 2 or not is_float):
        return "exact"
    if likeness == 2:
        return "quantiles"
    if not is_float:
        return "integers"
    if likeness == 0:
        return "standard"
    may_have_to_stay_positive = 0 <= tensor.low < 4 * tensor.deviation
    return "uniform" if may_have_to_stay_positive else "normal"
