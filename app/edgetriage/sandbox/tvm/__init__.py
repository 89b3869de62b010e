"""What a re-run knows of TVM. `project.py` puts the parts together."""
