"""Loads and checks the packs of known failures and their release indexes."""
