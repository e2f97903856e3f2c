"""What an adapter says for itself, from the catalogue beside its code."""

from dataclasses import dataclass

from cardtable.chat.catalogue import languages_of, load_catalogue
from cardtable.chat.languages import nearest
from cardtable.chat.plain import plain_text
from cardtable.chat.posts import Line
from cardtable.chat.renderer import Renderer
from cardtable.plugin import Fact, Phrase, Quote, phrase

__all__ = ["Quote", "Wording", "phrase"]


@dataclass(frozen=True, slots=True)
class Wording:
    """`package` holds an `en.toml`, and its translations. Wrap what a user wrote in `Quote`.

    `language` is a post's, or a tag from a user's app such as `pt-BR`. English stands in for any other.
    """

    package: str

    def lines(self, key: str, language: str = "en", /, **facts: Fact) -> list[Line]:
        catalogue = load_catalogue((self.package,), nearest(language, languages_of(self.package)) or "en")
        return Renderer(catalogue).lines(Phrase(key, facts))

    def text(self, key: str, language: str = "en", /, *, prefix: str = "!", **facts: Fact) -> str:
        """The bare words. `prefix` goes before each command."""
        return plain_text(self.lines(key, language, prefix=prefix, **facts), prefix)
