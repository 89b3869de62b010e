"""Settings, per-repository settings, logging, and which packs apply."""
