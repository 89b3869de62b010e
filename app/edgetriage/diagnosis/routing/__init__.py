"""Routing: an issue's type, its likeliest areas and labels, and what it lacks."""
