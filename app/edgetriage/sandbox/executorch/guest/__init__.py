"""Watches and judges an ExecuTorch script inside the sandbox."""
