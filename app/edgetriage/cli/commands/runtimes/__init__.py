"""Manage the ExecuTorch releases that re-runs use."""
