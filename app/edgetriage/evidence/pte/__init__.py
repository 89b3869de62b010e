"""Reads ExecuTorch programs (.pte) without running them."""
