"""Runs a Python program that nobody trusts."""
