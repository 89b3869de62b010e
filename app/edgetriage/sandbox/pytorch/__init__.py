"""What a re-run knows of PyTorch, for each project whose scripts start from a torch model."""
