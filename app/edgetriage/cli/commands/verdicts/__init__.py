"""See and export maintainers' verdicts on the bot's answers."""
