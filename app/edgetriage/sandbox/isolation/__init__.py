"""Runs an untrusted Python program with bubblewrap, seccomp and resource caps."""
