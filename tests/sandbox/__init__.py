"""A package, so that its shared sandboxes are closed when its tests have run."""
