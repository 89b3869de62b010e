"""The JSON API behind the dashboard."""
