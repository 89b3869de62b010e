"""Tries a change to a script, and says whether it has cured the failure."""
