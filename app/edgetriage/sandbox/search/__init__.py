"""Finds the operator at fault, a minimal script for it, and the releases that have the fault."""
