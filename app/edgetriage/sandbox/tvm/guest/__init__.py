"""Watches and judges a TVM script inside the sandbox."""
