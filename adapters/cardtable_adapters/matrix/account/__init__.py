"""The bot's account: its login, its profile and its encryption keys."""
