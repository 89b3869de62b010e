"""Runs and cuts PyTorch models inside the sandbox."""
