"""Manage the ExecuTorch and TVM releases that re-runs use."""
