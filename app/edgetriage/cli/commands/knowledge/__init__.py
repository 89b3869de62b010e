"""List, check and extend the known failures."""
