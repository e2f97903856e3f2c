"""From Telegram to the service: polling, and what each kind of update means."""
