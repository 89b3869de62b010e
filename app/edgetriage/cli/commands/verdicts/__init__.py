"""What maintainers made of the bot's answers."""
