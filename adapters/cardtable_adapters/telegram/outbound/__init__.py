"""From the service to Telegram: posts, live messages, menus and pop-ups."""
