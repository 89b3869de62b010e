"""Changes to an ExecuTorch script that may cure its failure."""
