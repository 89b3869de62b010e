"""Runs a Python program that nobody trusts. Nothing here knows about ExecuTorch."""
