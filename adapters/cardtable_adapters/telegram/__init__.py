"""Telegram, on python-telegram-bot. docs/telegram.md is its manual."""

from cardtable_adapters.telegram.adapter import TelegramAdapter

__all__ = ["TelegramAdapter"]
