"""Provokes known failures with the real tools, and proves that the bot's code mends them."""
