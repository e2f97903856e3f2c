"""The words in which a message is read."""

from cardtable.table.context import Context
from cardtable.table.parsing.vocabulary import Grammar, grammar


def grammar_for(ctx: Context) -> Grammar:
    """English, and the languages of the message's chat and sender."""
    request = ctx.request
    languages = sorted({ctx.languages.of(request.chat), ctx.languages.of(request.sender)} - {"en"})
    return grammar(ctx.config, ctx.game_if_any, tuple(languages))
