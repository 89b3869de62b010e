"""Diagnoses ExecuTorch and TVM bug reports."""
