"""Tools for those who keep the knowledge: checking, scoring and drafting."""
