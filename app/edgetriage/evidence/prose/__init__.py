"""Heuristics about the English in a report, as opposed to its logs."""
