"""The real service against a local stand-in for GitHub."""
