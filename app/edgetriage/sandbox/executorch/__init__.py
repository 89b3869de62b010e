"""What a re-run knows of ExecuTorch. `project.py` puts the parts together."""
