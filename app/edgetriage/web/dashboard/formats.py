"""Numbers and times as people read them."""

import math
from datetime import date, datetime

from edgetriage.store.base import now

_UNITS = (("s", 1, 90), ("min", 60, 90), ("h", 3600, 48), ("days", 86_400, math.inf))


def number(value: int) -> str:
    return f"{value:,}"


def counted(value: int, noun: str, plural: str = "") -> str:
    return f"{value:,} {noun if value == 1 else plural or noun + 's'}"


def percent(part: float, whole: float = 1) -> str:
    """Formats a share, without rounding a little down to 0% or nearly all up to 100%."""
    if not whole:
        return "0%"
    share = round(100 * part / whole)
    return "<1%" if part and not share else f"{min(share, 99) if part < whole else share}%"


def duration(seconds: float) -> str:
    if seconds < 1:
        return "<1 s"
    name, size, _ = next(unit for unit in _UNITS if seconds / unit[1] < unit[2])
    amount = seconds / size
    return f"{round(amount, 1):g} {name}" if amount < 10 else f"{amount:,.0f} {name}"


def ago(moment: datetime) -> str:
    minutes = int((now() - moment).total_seconds() // 60)
    if minutes < 60:
        return f"{minutes} min ago" if minutes > 0 else "just now"
    if minutes < 48 * 60:
        return f"{minutes // 60} h ago"
    if minutes < 30 * 24 * 60:
        return f"{minutes // (24 * 60)} days ago"
    return day(moment) if moment.year == now().year else f"{moment:%b %Y}"


def ahead(moment: datetime) -> str:
    seconds = (moment - now()).total_seconds()
    return f"in {duration(seconds)}" if seconds >= 1 else "now"


def day(moment: date) -> str:
    return f"{moment:%b} {moment.day}"


def axis_top(highest: int) -> int:
    """A round number, no lower than `highest`, whose half is whole."""
    size = 10 ** max(len(str(highest)) - 2, 0)
    steps = (2, 4, 6, 8, 10, 12, 16, 20, 24, 30, 40, 50, 60, 80, 100)
    return next(int(step * size) for step in steps if step * size >= highest)
